"""The `make24` command line."""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from itertools import count
from time import monotonic
from typing import Annotated, Any, NoReturn

import typer
from typer import Argument, Option

from solver import Puzzle, PuzzleError, check, closest, solve
from solver.checker import evaluate
from solver.expression import Expression
from solver.games import GAMES, SWITCHES
from solver.notation.printing import number
from solver.operators import BUILT_IN


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    TIMEOUT = 3


app = typer.Typer(
    help="Solve and check make-a-number puzzles: 24, Countdown, Komachi and four fours.",
    epilog="Exit status: 0 solved or correct, 1 none or wrong, 2 bad input, 3 out of time.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
_MINUS_IS_TEXT = {"ignore_unknown_options": True}  # for `make24 solve -3 8 1 0`


def _rule(description: str) -> Any:
    return Option(help=description, show_default=False, rich_help_panel="Rules")


Game = Annotated[str, _rule(f"One of: {', '.join(GAMES)}. It sets the other rules.")]
Target = Annotated[str | None, _rule("The number to make.")]
Operators = Annotated[str | None, _rule(f'Some of "{" ".join(BUILT_IN)}".')]
Unary = Annotated[str | None, _rule("Uses of unary operators: 1 exactly, or 0-2.")]
Subset = Annotated[bool | None, _rule("Numbers may be left out.")]
Whole = Annotated[bool | None, _rule("Every step is a whole number, not negative.")]
Ordered = Annotated[bool | None, _rule("Numbers keep their order.")]
Join = Annotated[bool | None, _rule("Digits may be joined, as in 123.")]
Brackets = Annotated[bool | None, _rule("Brackets may be used.")]
LeadingMinus = Annotated[bool | None, _rule("An ordered answer may start with a minus.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]


@app.command("solve", context_settings=_MINUS_IS_TEXT)
def solve_command(
    context: typer.Context,
    numbers: Annotated[list[str], Argument(help="Such as 3 3 8 8, or 1..5 = 100.")],
    game: Game = "24",
    target: Target = None,
    operators: Operators = None,
    unary: Unary = None,
    subset: Subset = None,
    whole: Whole = None,
    ordered: Ordered = None,
    join: Join = None,
    brackets: Brackets = None,
    leading_minus: LeadingMinus = None,
    limit: Annotated[int, Option(min=1, help="Stop after so many solutions.")] = 5,
    everything: Annotated[bool, Option("--all", help="Print every distinct solution.")] = False,
    every_form: Annotated[
        bool, Option("--every-form", help="Print every stack program, with nothing merged.")
    ] = False,
    timeout: Annotated[float | None, Option(min=0, help="Give up after so many seconds.")] = None,
    steps: Annotated[bool, Option("--steps", help="Show the working.")] = False,
    rpn: Annotated[bool, Option("--rpn", help="Use reverse Polish notation.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print a puzzle's solutions, one to a line."""
    puzzle = _puzzle(_text(numbers, as_json), context)
    if steps and rpn:
        _refuse("Choose --steps or --rpn, not both.", as_json)
    limited = getattr(context.get_parameter_source("limit"), "name", "") != "DEFAULT"
    most = limit if limited or not (everything or every_form) else None

    def write(solution: Expression) -> str:
        if steps or (puzzle.rules.as_steps and not (rpn or as_json or every_form)):
            return ", ".join(solution.steps())
        return solution.rpn() if rpn else str(solution)

    started = monotonic()
    kept: list[str] = []
    found, status, nearest = 0, "complete", None
    with _progress(lambda: found) as show:
        try:
            for solution in solve(puzzle, timeout=timeout, every_form=every_form):
                if found == most:
                    status = "more"
                    break
                found += 1
                (kept.append if as_json else show)(write(solution))
        except TimeoutError:
            status = "timeout"
        if not found and status == "complete" and (puzzle.rules.nearest or puzzle.quick):
            nearest = _nearest(puzzle, timeout and timeout - (monotonic() - started))

    if as_json:
        extra = nearest and {"closest": {"solution": write(nearest), "value": str(nearest.value)}}
        _print_json({"solutions": kept, "status": status, **(extra or {})})
    elif status != "complete":
        notes = {"more": "There are more: add --all.", "timeout": f"Time ran out; {found} found."}
        print(notes[status], file=sys.stderr)
    elif not found:
        print("No solution within the limits." if puzzle.capped else "No solution.")
        if nearest:
            away = number(abs(nearest.value - puzzle.target))
            print(f"The best possible is {number(nearest.value)}, {away} away: {write(nearest)}")
    raise typer.Exit(Exit.YES if found else Exit.TIMEOUT if status == "timeout" else Exit.NO)


@app.command("check", context_settings=_MINUS_IS_TEXT)
def check_command(
    context: typer.Context,
    expression: Annotated[list[str], Argument(help='Such as "8/(3-8/3)", or worked steps.')],
    puzzle: Annotated[str | None, Option(help="Without one, just work the answer out.")] = None,
    game: Game = "24",
    target: Target = None,
    operators: Operators = None,
    unary: Unary = None,
    subset: Subset = None,
    whole: Whole = None,
    ordered: Ordered = None,
    join: Join = None,
    brackets: Brackets = None,
    leading_minus: LeadingMinus = None,
    as_json: AsJson = False,
) -> None:
    """Judge an answer, and say why it fails."""
    text = _text(expression, as_json)
    if puzzle is None and (game != "24" or any(v is not None for v in _options(context).values())):
        _refuse('Rules need a puzzle to apply to: add --puzzle "3 3 8 8".', as_json)
    verdict = evaluate(text) if puzzle is None else check(_puzzle(puzzle, context), text)
    if as_json:
        _print_json({name: getattr(verdict, name) for name in ("correct", "reason", "message")})
    else:
        print(verdict.message)
    wrong = Exit.BAD_INPUT if verdict.reason == "unreadable" else Exit.NO
    raise typer.Exit(Exit.YES if verdict.correct else wrong)


def _text(words: list[str], as_json: bool) -> str:
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            _refuse(f"There is no option {word}. See --help.", as_json)
    return " ".join(words)


def _options(context: typer.Context) -> dict[str, Any]:
    return {name: context.params[name] for name in ("target", "operators", "unary", *SWITCHES)}


def _puzzle(text: str, context: typer.Context) -> Puzzle:
    try:
        return Puzzle.parse(text, context.params["game"], **_options(context))
    except PuzzleError as error:
        _refuse(str(error), context.params["as_json"])


def _nearest(puzzle: Puzzle, timeout: float | None) -> Expression | None:
    try:
        return closest(puzzle, timeout)
    except (TimeoutError, PuzzleError):
        return None


def _refuse(message: str, as_json: bool) -> NoReturn:
    print(message, file=sys.stderr)
    if as_json:
        _print_json({"error": message})
    raise typer.Exit(Exit.BAD_INPUT)


def _print_json(content: dict[str, Any]) -> None:
    print(json.dumps(content, ensure_ascii=False))


@contextmanager
def _progress(found: Callable[[], int]) -> Iterator[Callable[[str], None]]:
    """Gives a function that prints a line. A terminal also sees a long search move."""
    if not sys.stderr.isatty():
        yield lambda line: print(line, flush=True)
        return
    from rich.console import Console  # slow to import, and only a terminal needs it
    from rich.live import Live

    started, frames = monotonic(), count()

    def status() -> str:
        seconds = monotonic() - started
        spinner = "|/-\\"[next(frames) % 4]
        return f"{spinner} Searching: {seconds:.0f} s, {found()} found" if seconds > 0.5 else ""

    console = Console(stderr=True, soft_wrap=True)
    on_terminal = sys.stdout.isatty()
    with Live(console=console, get_renderable=status, transient=True, redirect_stdout=on_terminal):
        yield lambda line: print(line, flush=True)


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the sieve uses no linear algebra
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends us quietly
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    app()
