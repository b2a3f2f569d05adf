"""A page of solutions, and their working."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bot.jobs import PAGE_SIZE, Page
from bot.views.reply import Button, Panel, Reply, action, lines
from bot.views.words import _, ngettext, translated
from solver import Puzzle
from solver.expression import Expression
from solver.notation.cleaning import clean
from solver.notation.printing import number
from solver.phrases import N_

PAGES = 10
LONGEST_STEPS = 500  # characters; five such solutions fit one message

GAME_NAMES = {
    "24": N_("24 game"),
    "countdown": N_("Countdown"),
    "komachi": N_("Komachi"),
    "fours": N_("Four fours"),
}
# The order of the flags in a button's id. A new switch goes at the end.
_FLAGS = ("subset", "whole", "ordered", "join", "brackets", "leading_minus")


def game_name(game: str) -> str:
    return _(GAME_NAMES.get(game, game))


def rules(puzzle: Puzzle) -> str:
    return " · ".join([game_name(puzzle.game), *map(translated, puzzle.describe())])


def written(solution: Expression, puzzle: Puzzle) -> str:
    if puzzle.rules.as_steps and len(steps := ", ".join(solution.steps())) <= LONGEST_STEPS:
        return steps
    return str(solution)


def page(puzzle: Puzzle, found: Page, index: int) -> Reply:
    first = index * PAGE_SIZE + 1
    numbered = (f"**{n}.** {written(s, puzzle)}" for n, s in enumerate(found.solutions, first))
    panel = Panel(
        lines(f"### {puzzle}", *numbered), _ending(puzzle, found, index), f"-# {rules(puzzle)}"
    )
    state = _rules_id(puzzle)
    buttons = []
    if index:
        buttons.append(Button(_("Back"), action("solve.page", index - 1, *state)))
    if found.status == "more" and index + 1 < PAGES:
        buttons.append(Button(_("More"), action("solve.page", index + 1, *state)))
    if found.solutions and not puzzle.rules.as_steps:
        buttons.append(Button(_("Show steps"), action("solve.steps", *state)))
    return Reply(panel, buttons)


def working(solutions: Sequence[Expression]) -> Reply:
    return Reply(Panel(*(lines(f"**{each}**", *each.steps()) for each in solutions)))


def read_back(text: str, game: str, operators: str, unary: str, flags: str) -> Puzzle:
    """The puzzle of a posted page. Its numbers are in the heading, being too long for an id."""
    switches = {name: flag == "1" for name, flag in zip(_FLAGS, flags, strict=False)}
    shell = Puzzle.parse("1 1 = 1", game, operators=operators, unary=unary or None, **switches)
    heading = clean(text.splitlines()[0].removeprefix("### ")).replace("=", "")
    *numbers, target = map(Fraction, heading.split())
    return replace(shell, numbers=tuple(numbers), target=target)


def solutions_in(text: str) -> list[str]:
    return re.findall(r"^\*\*\d+\.\*\* (.+)$", text, re.MULTILINE)


def _rules_id(puzzle: Puzzle) -> tuple[object, ...]:
    operators = " ".join(each.name for each in puzzle.rules.operators)
    flags = "".join(str(int(getattr(puzzle.rules, name))) for name in _FLAGS)
    return puzzle.game, operators, puzzle.options.get("unary", ""), flags


def _ending(puzzle: Puzzle, found: Page, index: int) -> str:
    total = index * PAGE_SIZE + len(found.solutions)
    match found.status:
        case "more" if index + 1 < PAGES:
            return _("There are more.")
        case "more":
            return _("There are more, but {count} is as many as I show.", count=total)
        case "timeout" if total:
            return _("Time ran out, so there may be more.")
        case "timeout":
            return _("Time ran out before I found a solution. There may still be one.")
        case "memory":
            return _("The search grew too large to finish, so there may be solutions it missed.")
    if total == 1 and not puzzle.capped:
        return _("That is the only solution.")
    if total and not puzzle.capped:
        return ngettext("That is all: {n} solution.", "That is all: {n} solutions.", total)
    if total:
        return _("There are no others within the limits.")
    if puzzle.capped:
        verdict = _("There is no solution within the limits.")
    else:
        verdict = _("This is impossible: I have ruled out every way.")
    if not (nearest := found.nearest):
        return verdict
    best = _(
        "The closest possible is **{value}**, {distance} away: {expression}",
        value=number(nearest.value),
        distance=number(abs(nearest.value - puzzle.target)),
        expression=written(nearest, puzzle),
    )
    return lines(verdict, best)
