"""The words of the command line, and its help."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from solver.dealing import DIFFICULTIES, OPTIONS
from solver.games import GAMES, SWITCHES
from solver.operators import BUILT_IN

DEFAULT_LIMIT = 5
SHEET_COUNT = 12
RULES = {
    "game": f"one of {', '.join(GAMES)}; it sets the other rules (default: 24)",
    "target": "the number to make; for solve, also a range such as 1..100",
    "operators": f'some of "{" ".join(BUILT_IN)}"',
    "unary": "uses of unary operators: 1 exactly, or 0-2",
    "subset": "numbers may be left out",
    "whole": "every step is a whole number, not negative",
    "ordered": "numbers keep their order",
    "join": "digits may be joined, as in 123",
    "brackets": "brackets may be used",
    "leading_minus": "an ordered answer may start with a minus",
    "recurring": "the last decimal digit may recur, as in .4... for 4/9",
}
DEAL_OPTIONS = RULES | {name: text[0].lower() + text[1:] for name, text in OPTIONS.items()}
_EACH_TIMEOUT = "give up on a puzzle after so many seconds"
_EXITS = "Exit status: 0 solved or correct, 1 none or wrong, 2 bad input, 3 out of time."


class UsageError(Exception):
    pass


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def read(words: Sequence[str]) -> Namespace:
    """Raises UsageError. The words that belong to no option are joined as `.text`."""
    # A space in front keeps argparse from taking -1/2 or -(1-4)*8 for an option.
    padded = [f" {word}" if re.match(r"-(?!$|h$|-[a-z]|-$)", word) else word for word in words]
    given, rest = _parser().parse_known_args(padded or ["--help"])
    for word in rest:
        if re.match("--[a-z]", word):
            raise UsageError(f"There is no option {word}. See make24 {given.command} --help.")
    if re.search(r"--puzzle[\n=](?:(?:-?\d{1,3}|[AJQK])\n){2}", "\n".join([*words, ""])):
        raise UsageError('Put the puzzle in quotes, as in --puzzle "3 3 8 8".')
    had_text = bool(given.text or rest)
    given.text = " ".join(word.strip() for word in (*given.text, *rest))
    if given.command == "deal":
        if given.text:
            raise UsageError(
                'The command deal takes only options. Quote a value with spaces: --operators "+ -".'
            )
    elif given.batch is None and not had_text:
        what = "ANSWER" if given.command == "check" else "NUMBERS"
        raise UsageError(
            f"The following arguments are required: {what}. See make24 {given.command} --help."
        )
    elif given.batch is not None:
        if had_text:
            raise UsageError("With --batch, the puzzles and answers come from the file alone.")
        given.json = True
    return given


def rules_in(values: Mapping[str, Any]) -> dict[str, Any]:
    """The puzzle options that were given."""
    return {name: value for name in RULES if (value := values.get(name)) is not None}


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="make24",
        description="Solve, explain, check and deal 24, Countdown, Komachi, four fours and years.",
        epilog=_EXITS,
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, purpose, usage, add_arguments in (
        ("solve", "Print a puzzle's solutions.", "NUMBERS ", _solve_arguments),
        ("explain", "Print a solution, its idea and its steps.", "NUMBERS ", _explain_arguments),
        ("check", "Judge an answer.", "ANSWER ", _check_arguments),
        ("deal", "Print solvable puzzles, chosen at random.", "", _deal_arguments),
    ):
        add_arguments(
            commands.add_parser(
                name,
                help=purpose,
                description=purpose,
                usage=f"make24 {name} {usage}[options]",
                epilog=_EXITS,
                allow_abbrev=False,
            )
        )
    return parser


def _puzzle_arguments(command: ArgumentParser, text: str, example: str) -> None:
    command.add_argument("text", nargs="*", metavar=text, help=f"such as {example}")
    command.add_argument("--json", action="store_true", help="print one JSON object")
    command.add_argument(
        "--batch", metavar="FILE", help="answer each line of JSON Lines; - is standard input"
    )
    _options(command, "rules", RULES, {})


def _solve_arguments(command: ArgumentParser) -> None:
    _puzzle_arguments(command, "NUMBERS", "3 3 8 8, or 1..5 = 100, or 1 2 3 4 = 1..30")
    add, amount = command.add_argument, command.add_mutually_exclusive_group().add_argument
    amount("--limit", type=_count, metavar="N", help=f"stop after N (default: {DEFAULT_LIMIT})")
    amount("--count", action="store_true", help="print only the number of distinct solutions")
    add("--all", action="store_true", help="print every distinct solution")
    add("--every-form", action="store_true", help="print every stack program, nothing merged")
    add("--timeout", type=_seconds, metavar="S", help=_EACH_TIMEOUT)
    add("--ascii", action="store_true", help="write solutions as Python does")
    style = command.add_mutually_exclusive_group()
    style.add_argument("--steps", action="store_true", help="show the working")
    style.add_argument("--rpn", action="store_true", help="use reverse Polish notation")


def _explain_arguments(command: ArgumentParser) -> None:
    _puzzle_arguments(command, "NUMBERS", "3 3 8 8, or 1..5 = 100")
    command.add_argument("--timeout", type=_seconds, metavar="S", help=_EACH_TIMEOUT)


def _check_arguments(command: ArgumentParser) -> None:
    _puzzle_arguments(command, "ANSWER", '"8/(3-8/3)", or worked steps')
    command.add_argument("--puzzle", help="without one, the answer is only worked out")
    command.add_argument(
        "--strict",
        action="store_true",
        help="for graders: judge only the final answer that the text marks, as one expression",
    )
    # A script may give both commands the same flags. A verdict takes milliseconds.
    command.add_argument("--timeout", type=_seconds, help=SUPPRESS)


def _deal_arguments(command: ArgumentParser) -> None:
    command.set_defaults(text=[], batch=None)
    add = command.add_argument
    add(
        "--count", type=_count, metavar="N", help=f"how many (default: 1, or {SHEET_COUNT} a sheet)"
    )
    add("--seed", type=_seed, help="the same seed deals the same puzzles")
    add("--key", action="store_true", help="add a solution to each")
    add("--sheet", metavar="FILE", help="also write them as HTML to print, with a separate key")
    add("--json", action="store_true", help="print JSON Lines, which --batch reads")
    add("--timeout", type=_seconds, metavar="S", help="give up after so many seconds")
    forms: dict[str, dict[str, Any]] = {
        "cards": {"type": _count, "metavar": "N"},
        "large": {"type": int, "metavar": "N"},
        "difficulty": {"type": str.lower, "choices": DIFFICULTIES},
    }
    _options(command, "the puzzles", DEAL_OPTIONS, forms)


def _options(
    command: ArgumentParser,
    title: str,
    meanings: Mapping[str, str],
    forms: Mapping[str, Mapping[str, Any]],
) -> None:
    """A group of flags. One that is no switch and has no entry in `forms` takes text."""
    group = command.add_argument_group(title)
    for name, meaning in meanings.items():
        form = {"action": BooleanOptionalAction} if name in SWITCHES else forms.get(name, {})
        group.add_argument(f"--{name.replace('_', '-')}", help=meaning, **form)


def _seed(text: str) -> int | str:
    return int(text) if re.fullmatch(r" ?-?[0-9]{1,100}", text) else text


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9]\d{0,17}", text):
        raise ArgumentTypeError("give a whole number of at least 1")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+s?", text):
        raise ArgumentTypeError("give a number of seconds, such as 2.5")
    return float(text.removesuffix("s"))
