"""Hints for a puzzle, or for what a player has made of it so far."""

from collections.abc import Sequence
from dataclasses import dataclass

from solver.coach import boards, chains, ladders
from solver.coach.boards import Sign
from solver.coach.explaining import Explanation, explain, likeliest
from solver.expression import Expression
from solver.notation import printing
from solver.operators import BASIC
from solver.phrases import Phrase, PuzzleError
from solver.puzzle import Puzzle
from solver.search.deadline import Deadline


@dataclass(frozen=True)
class Hints:
    """All of it is about one solution, and about the board as it is once `undo` is done."""

    solution: Expression  # the whole of it, the player's own steps included
    ladder: ladders.Ladder  # the idea, the last step, the next step
    explanation: Explanation
    remaining: tuple[str, ...]  # the working that is still to do, a step to a line
    undo: int = 0  # how many of the player's latest steps or signs must be taken back
    outlook: Phrase | None = None  # for a begun board: that it can still be done, or what to undo
    on_the_way: bool = False  # nothing must be undone, and the solution uses the player's work


def hints(
    puzzle: Puzzle,
    timeout: float | None = None,
    *,
    steps: Sequence[Expression] = (),
    signs: Sequence[Sign] = (),
) -> Hints:
    """Hints that go on from the player's moves, given in the order in which they were made.

    Moves are `steps` where digits are not joined, each with earlier steps or the puzzle's numbers
    as its operands. They are `signs` where digits stand in a row, as in Komachi.
    Raises PuzzleError if there is no solution, and TimeoutError like `solve`.
    """
    deadline = Deadline(timeout)
    solution = likeliest(puzzle, deadline)
    if solution is None:
        raise PuzzleError(Phrase("This puzzle has no solution, so there is nothing to hint at."))
    if _is_a_row(puzzle):
        solution, rest, kept = boards.after_signs(puzzle, solution, signs, deadline)
        ladder = ladders.for_signs(solution, puzzle, signs[:kept])
        moves = [_in_its_gap(sign, puzzle) for sign in signs]
        remaining, used = [f"{solution} = {printing.result(solution)}"], bool(signs)
    else:
        solution, rest, kept = boards.after_steps(puzzle, solution, steps, deadline)
        cards = len(puzzle.numbers) - sum(len(step.operands) - 1 for step in steps[:kept])
        ladder = ladders.for_steps(rest, puzzle, cards, begun=kept > 0)
        moves = list(map(printing.step, steps))
        remaining, used = list(map(printing.step, chains.steps(rest))), rest != solution
    undo = moves[kept:]
    return Hints(
        solution,
        ladder,
        explain(puzzle, solution),
        tuple(remaining),
        len(undo),
        _outlook(puzzle, undo) if moves else None,
        used and not undo,
    )


def _is_a_row(puzzle: Puzzle) -> bool:
    """Whether solving it is nothing but filling the gaps between its digits."""
    rules = puzzle.rules
    in_a_row = (
        rules.join and rules.ordered and not (rules.brackets or rules.subset or rules.decimals)
    )
    digits = all(each in range(10) for each in puzzle.numbers)
    return in_a_row and digits and set(rules.operators) <= set(BASIC)


def _in_its_gap(sign: Sign, puzzle: Puzzle) -> str:
    place, symbol = sign
    return f"{puzzle.numbers[place - 1] if place else ''}{symbol}{puzzle.numbers[place]}"


def _outlook(puzzle: Puzzle, undo: Sequence[str]) -> Phrase:
    """A dead end is put in the past, since the words outlast its undoing."""
    target = printing.number(puzzle.target)
    if not undo:
        return Phrase("{target} can still be made from here.", target=target)
    if len(undo) == 1:
        return Phrase("{step} was a dead end: undo it.", step=undo[0])
    return Phrase("{step} was a dead end: undo it and what came after it.", step=undo[0])
