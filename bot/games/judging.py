"""The one judge of typed and tapped answers, for any game that has hands."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.games.hands import Hand
from solver import Puzzle, Verdict, check
from solver.checking.verdicts import recognise
from solver.sameness import fingerprint

SHORT_ANSWER = 40  # characters
_BETWEEN_ANSWERS = re.compile(r"[,;\n，；、。]|(?<=24) +(?=[\d(])")


@dataclass(frozen=True)
class Judged:
    level: int | None  # which of the hands; None if the answer uses the numbers of none
    verdict: Verdict
    # Of a correct answer. Steps can have several right readings, of which the likeliest is first.
    fingerprints: tuple[str, ...] = ()
    others: bool = False  # whether other correct answers stood before it in the text


async def judge(hands: Sequence[Hand], text: str, level: int | None = None) -> Judged:
    """Check `text` against the hand whose numbers it uses. A wrong one is taken to mean `level`."""
    # The usual answer is one short line with just a hand's numbers. Checking it takes less of the
    # event loop's time than handing it to a thread would.
    if len(text) <= SHORT_ANSWER:
        numbers = sorted(map(int, re.findall("[0-9]+", text)))
        for each, hand in enumerate(hands):
            fits = hand.puzzle.quick and numbers == sorted(hand.puzzle.numbers)
            if fits and (judged := _against(hands, text, each)).verdict.correct:
                return judged
    return await asyncio.to_thread(_judge_the_last, hands, text, level)


def is_meant(verdict: Verdict, puzzle: Puzzle) -> bool:
    """Whether an answer is an attempt at this puzzle, and not at some other that is in play.

    Where numbers may be left out, many a sum keeps the rules, so there it must be correct.
    """
    return verdict.correct or (verdict.expression is not None and not puzzle.rules.subset)


def _judge_the_last(hands: Sequence[Hand], text: str, level: int | None) -> Judged:
    meant = None if level is None else _against(hands, text, level)
    last = meant if meant and meant.fingerprints else _against_any(hands, text)
    if not last.fingerprints:
        return meant or last
    pieces = _BETWEEN_ANSWERS.split(text)[:-1]
    earlier = (_against_any(hands, piece).fingerprints for piece in pieces if len(piece) > 4)
    return replace(last, others=any(each and each[0] not in last.fingerprints for each in earlier))


def _against(hands: Sequence[Hand], text: str, level: int) -> Judged:
    return _judged(hands, level, check(hands[level].puzzle, text))


def _against_any(hands: Sequence[Hand], text: str) -> Judged:
    puzzles = [hand.puzzle for hand in hands]
    puzzle, verdict = recognise(puzzles, text)
    return _judged(hands, puzzles.index(puzzle), verdict) if puzzle else Judged(None, verdict)


def _judged(hands: Sequence[Hand], level: int, verdict: Verdict) -> Judged:
    readings = verdict.readings if verdict.correct else ()
    return Judged(level, verdict, tuple(fingerprint(r, hands[level].puzzle) for r in readings))
