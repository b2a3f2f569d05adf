"""Deals puzzles for practice and races, and helps with them. The jobs run in a worker process."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import solver
from bot.games import board
from bot.games.hands import Cards
from solver import Expression, Puzzle, PuzzleError, solve
from solver.dealing import read_numbers
from solver.front_end import printing
from solver.hints import hints
from solver.phrases import Phrase

LARGEST_CARD = 100


@dataclass(frozen=True)
class Wish:
    """What to deal. Where an option is None, the game's own way holds."""

    game: str = "24"
    difficulty: str | None = None
    target: int | None = None
    cards: int | None = None
    whole: bool | None = None
    numbers: str | None = None  # a range, as `card_range` writes it

    @property
    def quick(self) -> bool:
        usual = self.target in (None, 24) and self.cards in (None, 4) and not self.numbers
        return self.game == "24" and usual


@dataclass(frozen=True)
class Advice:
    """What to make of the steps on a board."""

    outlook: Phrase  # whether the target can still be made, or else which step to undo
    next_step: Phrase | None = None  # if it can


def card_range(text: str) -> str:
    """The option `numbers`, written like 1..9. Raises PuzzleError."""
    numbers = read_numbers(text)
    if max(-numbers[0], numbers[-1]) > LARGEST_CARD:
        raise PuzzleError(Phrase("I deal numbers from −{limit} to {limit}.", limit=LARGEST_CARD))
    return f"{numbers[0]}..{numbers[-1]}"


def deal(
    wish: Wish, reserved: Collection[Cards], seed: int | str, count: int, seconds: float | None
) -> list[Puzzle]:
    """Different solvable puzzles: fewer than `count` if there are no more, or time ran out."""
    dealt: list[Puzzle] = []
    puzzles = solver.deal(**vars(wish), seed=seed, timeout=seconds)
    free = (each for each in puzzles if wish.game != "24" or each.numbers not in reserved)
    with suppress(TimeoutError):
        dealt += islice(free, count)
    return dealt


def ladder(puzzle: Puzzle, seconds: float) -> tuple[Phrase, ...]:
    return hints(puzzle, seconds).ladder


def advice(puzzle: Puzzle, moves: str, seconds: float) -> Advice:
    """For a board with at least one step on it."""
    outlooks = _gap_outlooks if puzzle.rules.join else _card_outlooks
    target, last = printing.number(puzzle.target), None
    for steps_back, (step, next_steps) in enumerate(outlooks(puzzle, moves, seconds)):
        if next_steps is None:
            last = step, steps_back
        elif last is None:
            still = Phrase("{target} can still be made from here.", target=target)
            return Advice(still, Phrase("Try {step}.", step=next_steps[0]) if next_steps else None)
        else:
            break
    assert last
    if last[1]:
        undo = Phrase("Undo {step} and what came after it.", step=last[0])
    else:
        undo = Phrase("Undo {step}.", step=last[0])
    return Advice(Phrase("{target} cannot be made from here. {undo}", target=target, undo=undo))


# A step on the board, and the steps that lead on from it to the target: None if there are none.
Outlook = tuple[str, Sequence[str] | None]


def _card_outlooks(puzzle: Puzzle, moves: str, seconds: float) -> Iterator[Outlook]:
    """From the last step back to the first."""
    table = board.table_after(puzzle, moves)
    while table.before:
        rest = replace(puzzle, numbers=tuple(card.value for card in table.cards.values()))
        way = next(solve(rest, timeout=seconds), None)
        yield printing.step(table.steps[-1]), way.steps() if way else None
        table = table.before


def _gap_outlooks(puzzle: Puzzle, moves: str, seconds: float) -> Iterator[Outlook]:
    """The same where a step is a sign in a gap. Empty gaps are taken as not yet decided."""

    def signed_gaps(solution: Expression) -> list[str]:
        return [key.label for key in board.gap_keys(puzzle, board.signs_in(solution)) if key.chosen]

    ways = list(map(signed_gaps, solve(puzzle, timeout=seconds)))
    position = board.position_after(puzzle, moves)
    keys = sorted(position.numbers, key=lambda key: position.moves.find(key.move))
    placed = [key.label for key in keys if key.chosen]
    while placed:
        fitting = ([s for s in way if s not in placed] for way in ways if {*placed} <= {*way})
        yield placed[-1], min(fitting, key=len, default=None)
        placed.pop()
