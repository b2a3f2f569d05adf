"""Time the readers on ordinary text and on the slowest that fuzzing has found, and --batch.

    python -m benchmarks.speed_text

Times are CPU time, best of five. A missed goal is marked, since a busy machine can cause one.
"""

import contextlib
import io
import json
import tempfile
import timeit
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from time import process_time

from bot.times import when, zones
from solver import Puzzle, PuzzleError, check, deal, solve
from solver.checking.verdicts import evaluate
from solver.cli import run
from solver.limits import MAX_ANSWER_LENGTH, MAX_OPTION_LENGTH, MAX_PUZZLE_LENGTH, MAX_REPLY_LENGTH

BATCH_LINES = 10_000

ORDINARY = [
    "(11-5)*(7-3)",
    "(11-5)*(7+3)",
    "The answer is (11 - 5) × (7 - 3) = 24.",
    "11-5=6, 7-3=4, 6*4=24",
    "11-5=6 (left: 3 6 7)\n7-3=4 (left: 4 6)\n6*4=24 (left: 24)",
]
# Many equal cards and loose rules give an answer the most readings.
PUZZLES = [
    Puzzle.parse("1/2 -3 1 4"),
    Puzzle.parse("4444 = 1", "year", recurring=True),
    Puzzle.parse("1 1 1 1 1 1 1 1 1 1 1 2 = 1", "countdown"),
    Puzzle.parse("1 1 1 1 1 1 1 1 1 1 2 1 = 1"),
    Puzzle.parse("1 1 1 1 1 1 1 1 1 0 10 1/2 = 1", "fours", ordered=True, subset=True),
]
# Each of these is repeated up to the length limit.
SLOW_PIECES = [
    "1=1:,",
    "1*1=1,",
    "1*1=1=",
    "1*1=1,1... - =^",
    "is14(1) (1) ",
    "]1:&1*1=1,",
    "1,000**",
    " - 1*1=1,target",
    "is;1:!!1*1=1,",
    "2(1) は",
    "1,00011/21:x`",
    "-3_ - ",
    "①4",
    "加",
    "ﷺ",
    "1/2,",
    "½, ",
    "9",
    "月",
    "mon-",
    "(1).(1) 1 / 1*1=",
    "(9^199)^(1/199),",
    ",**1",
    "1*1 so *1 ",
    "1/3≈.3,",
    "(1,",
    "1, ",
    "w 1",
    "*a ",
]
SLOW_ANSWERS = [
    *((piece * MAX_ANSWER_LENGTH)[: MAX_ANSWER_LENGTH - 1] + "1" for piece in SLOW_PIECES),
    "1=2,500" + "。" * 480 + "1=1/2,1÷1/2",
    "1*1," * 50 + "1*" * 49 + "1",
    "1^" * 100 + "1",
    "√" * 100 + "1",
    ",**1" * 750 + "ﷺ" * 3000,
    "",  # every zone is a suggestion
    "a",
]

# For the strict reader, each of these is repeated up to the limit of a reply.
HOSTILE_PIECES = [
    "<answer>",
    "<answer",
    "</answer>",
    "\\boxed{",
    "{",
    "answer",
    "answer:",
    "*a",
    " ",
]
THINKING = "Let me try 11 * 3 = 33, and 33 - 7 - 5 = 21, so the answer is not that. "
ENDINGS = [
    "<answer>(11 - 5) * (7 - 3)</answer>",
    "\\boxed{(11 - 5) \\times (7 - 3) = 24}",
    "\n**Final answer:** (11-5)*(7+3)",
    "I give up.",
]


def replies(length: int) -> list[str]:
    return [
        (start + piece * length)[: length - len(end)] + end
        for piece in HOSTILE_PIECES
        for start, end in [("", ""), ("<answer>", ""), ("answer: ", ""), ("", " answer: 1")]
    ]


def grade() -> None:
    puzzle = Puzzle.parse("3 5 7 11")
    texts = [(THINKING * 30 + ending)[-2000:] for ending in ENDINGS]
    verdicts = (check(puzzle, text, strict=True) for text in islice(cycle(texts), BATCH_LINES))
    if sum(each.correct for each in verdicts) != BATCH_LINES // 2:
        raise SystemExit("Half of the replies should be correct.")


def parse(field: str, text: str) -> None:
    limit = MAX_PUZZLE_LENGTH if field == "text" else MAX_OPTION_LENGTH
    with contextlib.suppress(PuzzleError):
        Puzzle.parse(**{"text": "1 2 3", field: text[:limit]})


def setting(read: Callable[[str], object], text: str) -> None:
    with contextlib.suppress(when.UnreadableError):
        read(text[: when.LONGEST])


READERS: dict[str, list[Callable[[str], object]]] = {
    "check": [partial(check, puzzle) for puzzle in PUZZLES],
    "check, four cards": [partial(check, Puzzle.parse(hand)) for hand in ("1 1 1 2", "1 1 2 4")],
    "check, strict": [partial(check, puzzle, strict=True) for puzzle in PUZZLES],
    "evaluate": [evaluate],
    "Puzzle.parse": [partial(parse, each) for each in ("text", "target", "operators", "unary")],
    "minute_of_day": [partial(setting, when.minute_of_day)],
    "weekdays": [partial(setting, when.weekdays)],
    "zone": [partial(setting, zones.zone)],
    "suggestions": [partial(zones.suggestions, now=datetime.now(UTC))],
}


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    return min(timeit.repeat(work, timer=process_time, number=1, repeat=repeats))


def slowest(readers: list[Callable[[str], object]], texts: list[str]) -> tuple[float, str]:
    return max((seconds(partial(read, text)), text) for read in readers for text in texts)


def batch() -> float:
    """Half of the answers are expressions, and half are steps."""
    lines = [
        json.dumps({"puzzle": str(puzzle), "answer": answer})
        for puzzle in islice(deal(seed=1), 500)
        for solution in islice(solve(puzzle), 1)
        for answer in (str(solution), ", ".join(solution.steps()))
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "answers.jsonl")
        file.write_text("\n".join(islice(cycle(lines), BATCH_LINES)), encoding="utf-8")
        with (
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.redirect_stderr(io.StringIO()) as summary,
        ):
            taken = seconds(lambda: run(["check", "--batch", str(file)]), repeats=1)
    if f"{BATCH_LINES} correct" not in summary.getvalue():
        raise SystemExit(f"The batch ended with: {summary.getvalue()}")
    return taken


def row(name: str, taken: float, goal: float, text: str | None = None) -> None:
    where = "" if text is None else f"`{text[:12]!r}`" + "…" * (len(text) > 12)
    missed = " (missed)" * (taken > goal)
    print(f"| {name} | {taken * 1000:.2f} ms{missed} | {goal * 1000:g} ms | {where} |")


def main() -> None:
    print("\n| Text | Worst | Goal | Where |\n|---|---|---|---|")
    taken, text = slowest([partial(check, Puzzle.parse("3 5 7 11"))], ORDINARY)
    row("An ordinary answer", taken, 0.001, text)
    for name, readers in READERS.items():
        taken, text = slowest(readers, SLOW_ANSWERS)
        row(f"The slowest in `{name}`", taken, 0.03, text)
    for length in (MAX_REPLY_LENGTH // 10, MAX_REPLY_LENGTH):
        taken, text = slowest(READERS["check, strict"][:1], replies(length))
        row(f"A hostile reply of {length:,} characters, strict", taken, 0.03, text)
    row(f"{BATCH_LINES:,} replies of 2,000 characters, strict", seconds(grade, repeats=1), 5)
    row(f"`check --batch`, {BATCH_LINES:,} answers", batch(), 8)


if __name__ == "__main__":
    main()
