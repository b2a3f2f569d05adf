"""The one judge of typed and tapped answers.

It runs in a worker, since a long text in a thread would hold up everybody's replies.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from solver import Puzzle, Verdict, check
from solver.front_end import check_each, fingerprint, number
from solver.phrases import Phrase

SHORT_ANSWER = 40  # characters
_BETWEEN_ANSWERS = re.compile(r"[,;\n，；、。]|(?<=24) +(?=[\d(])")

_check = lru_cache(maxsize=256)(check)  # every server taps out the same few answers to a daily


@dataclass(frozen=True)
class Judged:
    """An answer, and the verdict on it for one puzzle."""

    text: str
    place: int  # of that puzzle, among those that were given
    verdict: Verdict
    # Of a correct answer. Steps can have several right readings, of which the likeliest is first.
    fingerprints: tuple[str, ...] = ()
    others: bool = False  # whether the text holds right answers that were not taken
    guessed: bool = False  # whether nothing in the text points to this puzzle


def plainly_right(puzzles: Sequence[Puzzle], text: str) -> Judged | None:
    """The usual answer is short, has just a hand's numbers, and can solve nothing else.

    Checking it takes less of the event loop's time than handing it to a worker would.
    """
    if len(text) > SHORT_ANSWER:
        return None
    numbers = sorted(map(int, re.findall("[0-9]+", text)))
    fitting = [each for each in puzzles if len(each.numbers) == len(numbers)]
    fitting = [each for each in fitting if sorted(each.numbers) == numbers]
    loose = [each.target for each in puzzles if each.rules.subset or each.rules.join]
    if len(fitting) != 1 or not fitting[0].quick or fitting[0].target in loose:
        return None
    place = next(place for place, each in enumerate(puzzles) if each is fitting[0])
    judged = _judged(puzzles, text, place, _check(fitting[0], text))
    return judged if judged.verdict.correct else None


def judge(puzzles: Sequence[Puzzle], text: str, meant: int | None = None) -> list[Judged]:
    """For each puzzle that the text solves. Failing that, for the one `meant`, or the closest."""
    checked = check_each(puzzles, text)
    judged = [_judged(puzzles, text, n, each.verdict) for n, each in enumerate(checked)]
    if right := [each for each in judged if each.verdict.correct]:
        return [*right[:-1], replace(right[-1], others=_holds_others(puzzles, text, right))]
    if meant is not None or len(puzzles) < 2:
        return judged[meant or 0 :][:1]
    closest = max(judged, key=lambda each: checked[each.place].closeness)
    if checked[closest.place].plausible:
        return [closest]
    verdict = closest.verdict
    if verdict.reason == "wrong_numbers":
        hands = tuple(dict.fromkeys(" ".join(map(number, each.numbers)) for each in puzzles))
        phrase = Phrase("Those numbers match no hand. The hands are {hands}.", hands=hands)
        verdict = Verdict("wrong_numbers", phrase)
    return [Judged(text, 0, verdict, guessed=True)]


def keeps_any_rules(puzzles: Sequence[Puzzle], text: str) -> bool:
    return any(each.verdict.expression for each in check_each(puzzles, text))


def _holds_others(puzzles: Sequence[Puzzle], text: str, taken: Sequence[Judged]) -> bool:
    known = {(each.place, key) for each in taken for key in each.fingerprints}
    pieces = [each for each in _BETWEEN_ANSWERS.split(text) if len(each) > 4]
    return len(pieces) > 1 and any(
        verdict.correct and (place, fingerprint(verdict.readings[0], puzzles[place])) not in known
        for piece in pieces
        for place, verdict in enumerate(each.verdict for each in check_each(puzzles, piece))
    )


def _judged(puzzles: Sequence[Puzzle], text: str, place: int, verdict: Verdict) -> Judged:
    keys = tuple(fingerprint(each, puzzles[place]) for each in verdict.readings)
    return Judged(text, place, verdict, keys)
