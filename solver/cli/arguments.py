"""The words of the command line, and its help."""

import re
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Sequence
from typing import NoReturn

from solver.games import GAMES, SWITCHES
from solver.operators import BUILT_IN

DEFAULT_LIMIT = 5
RULES = {
    "game": f"one of {', '.join(GAMES)}; it sets the other rules (default: 24)",
    "target": "the number to make",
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
_EXITS = "Exit status: 0 solved or correct, 1 none or wrong, 2 bad input, 3 out of time."


class UsageError(Exception):
    pass


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message[0].upper()}{message[1:]}. See {self.prog} --help.")


def read(words: Sequence[str]) -> Namespace:
    """Raises UsageError. The words that belong to no option are joined as `.text`."""
    # A space in front keeps argparse from taking -1/2 or -(1-4)*8 for an option.
    padded = [f" {word}" if re.match(r"-(?!h$|-[a-z]|-$)", word) else word for word in words]
    given, rest = _parser().parse_known_args(padded or ["--help"])
    for word in rest:
        if re.match("--[a-z]", word):
            raise UsageError(f"There is no option {word}. See make24 {given.command} --help.")
    if re.search(r"--puzzle[\n=](?:(?:-?\d{1,3}|[AJQK])\n){2}", "\n".join([*words, ""])):
        raise UsageError('Put the puzzle in quotes, as in --puzzle "3 3 8 8".')
    given.text = " ".join(word.strip() for word in (*given.text, *rest))
    return given


def _parser() -> ArgumentParser:
    parser = _Parser(
        prog="make24",
        description="Solve and check puzzles: 24, Countdown, Komachi and four fours.",
        epilog=_EXITS,
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, text: str, example: str) -> ArgumentParser:
        usage = f"make24 {name} {text} [options]"
        each = commands.add_parser(
            name, help=purpose, description=purpose, usage=usage, epilog=_EXITS, allow_abbrev=False
        )
        each.add_argument("text", nargs="+", metavar=text, help=f"such as {example}")
        each.add_argument("--json", action="store_true", help="print one JSON object")
        rules = each.add_argument_group("rules")
        for rule, meaning in RULES.items():
            action = BooleanOptionalAction if rule in SWITCHES else "store"
            rules.add_argument(f"--{rule.replace('_', '-')}", action=action, help=meaning)
        return each

    solve = command("solve", "Print a puzzle's solutions.", "NUMBERS", "3 3 8 8, or 1..5 = 100")
    add = solve.add_argument
    add("--limit", type=_count, metavar="N", help=f"stop after so many (default: {DEFAULT_LIMIT})")
    add("--all", action="store_true", help="print every distinct solution")
    add("--every-form", action="store_true", help="print every stack program, nothing merged")
    add("--timeout", type=_seconds, metavar="S", help="give up after so many seconds")
    style = solve.add_mutually_exclusive_group()
    style.add_argument("--steps", action="store_true", help="show the working")
    style.add_argument("--rpn", action="store_true", help="use reverse Polish notation")

    check = command("check", "Judge an answer.", "ANSWER", '"8/(3-8/3)", or worked steps')
    check.add_argument("--puzzle", help="without one, the answer is only worked out")
    return parser


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9]\d{0,17}", text):
        raise ArgumentTypeError("give a whole number of at least 1")
    return int(text)


def _seconds(text: str) -> float:
    if not re.fullmatch(r"\d*\.?\d+s?", text):
        raise ArgumentTypeError("give a number of seconds, such as 2.5")
    return float(text.removesuffix("s"))
