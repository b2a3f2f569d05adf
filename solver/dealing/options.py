"""The options of a deal, which are the same in the library, the command line and the bot."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from solver.dealing.decks import DEALS, Deck, card_layout, tile_layout
from solver.limits import MAX_DIGITS, MAX_NUMBERS, MAX_TARGETS
from solver.notation.cleaning import excerpt
from solver.notation.options import option_text
from solver.notation.puzzles import read_range, read_target
from solver.phrases import N_, Phrase, PuzzleError
from solver.puzzle import Puzzle

DIFFICULTIES = ("easy", "medium", "hard")

# Those that every front end offers, each with its line of help.
OPTIONS = {
    "operators": N_("The operators allowed, such as + -"),
    "target": N_("The number to make, or a range to choose it from"),
    "cards": N_("How many numbers a puzzle has"),
    "numbers": N_("The numbers to deal from, such as 1..9 or 2,5,10"),
    "whole": N_("Whole numbers only, with no fractions or negative steps"),
    "difficulty": N_("How hard (default: any)"),
    "large": N_("How many of Countdown's tiles are large"),
}


def read_level(difficulty: str | None) -> int | None:
    """A difficulty's place in `DIFFICULTIES`."""
    if difficulty is None:
        return None
    if difficulty not in DIFFICULTIES:
        raise PuzzleError(
            Phrase(
                "There is no difficulty “{text}”. Choose from {names}.",
                text=excerpt(str(difficulty)),
                names=DIFFICULTIES,
            )
        )
    return DIFFICULTIES.index(difficulty)


def read_deck(
    game: str,
    cards: int | None,
    numbers: Iterable[int] | str | None,
    target: object,
    large: int | None,
) -> Deck:
    """The game's deck, as the options change it."""
    deck = DEALS[game]
    if (targets := read_target(target)) is not None:
        deck = replace(deck, targets=targets if isinstance(targets, range) else (targets,))
    if large is not None:
        if game != "countdown" or large not in range(5) or (cards, numbers) != (None, None):
            raise PuzzleError(Phrase("The option large is 0 to 4 of Countdown's usual six tiles."))
        return replace(deck, layouts=(tile_layout(large),))
    if cards is None and numbers is None:
        return deck
    count = deck.cards if cards is None else cards
    if count not in range(1, MAX_NUMBERS + 1):
        raise PuzzleError(Phrase("A hand has from 1 to {limit} cards.", limit=MAX_NUMBERS))
    pool = deck.numbers if numbers is None else read_numbers(numbers)
    return replace(deck, layouts=(card_layout(pool, count),))


def read_numbers(given: Iterable[int] | str) -> Sequence[int]:
    """The numbers to deal from, rising and each once. Text is like 1..9, 2,5,10 or 1-9 25."""
    if isinstance(given, str):
        text = option_text("numbers", given)
        given = read_range(text) or _listed(text)
    pool = given if isinstance(given, range) and given.step > 0 else tuple(sorted({*given}))
    if not pool:
        raise _unreadable()
    if max(-pool[0], pool[-1]) >= 10**MAX_DIGITS:
        raise PuzzleError(Phrase("A number can have at most {limit} digits.", limit=MAX_DIGITS))
    return pool


def _listed(text: str) -> Iterator[int]:
    for item in re.split(r"[,;()\[\]{}和と]|\band\b", text):
        for word in [item.strip()] if read_range(item.strip()) else item.split():
            if run := read_range(word):
                if run[MAX_TARGETS:]:
                    raise _unreadable()
                yield from run
            elif re.fullmatch(r"(?:-?(?:0|[1-9]\d*)|[ajqk])\.?", word):
                yield int(Puzzle.parse([word.removesuffix(".")]).numbers[0])
            else:
                raise _unreadable()


def _unreadable() -> PuzzleError:
    return PuzzleError(
        Phrase("Write the numbers to deal from as a range, such as 1..9. Or list them: 2,5,10.")
    )
