"""A page of solutions, and their working."""

from collections.abc import Sequence

from bot.games.solving import PAGE_SIZE, Page, Status
from bot.views import coach, solve_state
from bot.views.reply import Button, Panel, Reply, action, divided, lines
from bot.views.words import _, ngettext, told, translated
from solver import Expression, Puzzle
from solver.coach import Explanation
from solver.front_end import Miss, limits, number
from solver.operators import BASIC
from solver.phrases import N_

PAGES = 10
LONGEST_STEPS = 500  # characters; five such solutions fit one message
GAME_NAMES = {
    "24": N_("24 game"),
    "countdown": N_("Countdown"),
    "komachi": N_("Komachi"),
    "fours": N_("Four fours"),
    "year": N_("Year game"),
}


def game_name(game: str) -> str:
    return _(GAME_NAMES.get(game, game))


def rules(puzzle: Puzzle) -> str:
    return " · ".join([game_name(puzzle.game), *map(translated, puzzle.describe())])


def within(puzzle: Puzzle) -> str:
    """In small print: the limits that a proof of "no more" rests on, and how to raise them."""
    return lines(*(f"-# {told(each)}" for each in limits(puzzle)))


def written(solution: Expression, puzzle: Puzzle) -> str:
    if puzzle.rules.as_steps and len(steps := lines(*solution.steps())) <= LONGEST_STEPS:
        return steps
    return str(solution)


def page(puzzle: Puzzle, found: Page, index: int, key: int = 1, turned: bool = False) -> Reply:
    """A page that was `turned` to, and ran out of time, is private: the one before it stays."""
    outcome = ending(puzzle, found.status, index * PAGE_SIZE + len(found.solutions))
    cut_short = turned and found.status in ("timeout", "memory")
    if cut_short and not found.solutions:
        return Reply(outcome, private=True)
    numbered = [
        solve_state.numbered(place, written(solution, puzzle))
        for place, solution in enumerate(found.solutions, index * PAGE_SIZE + 1)
    ]
    if found.explanation and puzzle.rules.as_steps:  # other puzzles have it behind Show steps
        numbered[0] = lines(numbered[0], coach.idea(found.explanation))
    advice = "" if found.solutions or index else _missing_operators(puzzle)
    end = lines(outcome, closest(puzzle, found.miss), advice)
    panel = Panel(
        solve_state.heading(puzzle),
        *divided(*(numbered if puzzle.rules.as_steps else [lines(*numbered)]), end),
        lines(f"-# {rules(puzzle)}", within(puzzle) if found.status == "complete" else ""),
    )
    state, buttons = (*solve_state.rules_id(puzzle), key), []
    if index:
        buttons.append(Button(_("Back"), action("solve.page", index - 1, *state)))
    if found.status == "more" and index + 1 < PAGES:
        buttons.append(Button(_("More"), action("solve.page", index + 1, *state)))
    if found.solutions and not puzzle.rules.as_steps:
        buttons.append(Button(_("Show steps"), action("solve.steps", *state)))
    shown = [found.miss.expression] if found.miss else found.solutions
    shows = {written(each, puzzle): each for each in shown}
    return Reply(panel, buttons, private=cut_short or bool(advice), shows=shows)


def working(explained: Sequence[Explanation]) -> Reply:
    texts = (lines(f"**{e.solution}**", *e.solution.steps(), coach.idea(e)) for e in explained)
    return Reply(Panel(*divided(*texts)))


def closest(puzzle: Puzzle, miss: Miss | None) -> str:
    if miss is None:
        return ""
    value = miss.expression.value
    figures = {"value": number(value), "distance": number(abs(value - puzzle.target))}
    if miss.proved:
        text = _("The closest possible is **{value}**, {distance} away:", **figures)
    else:
        text = _("The closest that I found is **{value}**, {distance} away:", **figures)
    return lines(text, written(miss.expression, puzzle))


def _missing_operators(puzzle: Puzzle) -> str:
    if set(BASIC) & set(puzzle.rules.operators):
        return ""
    names = " ".join(each.name for each in (*BASIC, *puzzle.rules.operators))
    return "💡 " + _("`operators` replaces + − × ÷. To keep them, give `{names}`.", names=names)


def ending(puzzle: Puzzle, status: Status, total: int = 0) -> str:
    """How a search ended, after so many solutions."""
    match status:
        case "more" if total < PAGES * PAGE_SIZE:
            return _("There are more.")
        case "more":
            return _("There are more, but {count} is as many as I show.", count=total)
        case "timeout" if total:
            return _("Time ran out, so there may be more.")
        case "timeout":
            return _("Time ran out before I found a solution. There may still be one.")
        case "memory":
            return _("The search grew too large to finish, so there may be solutions it missed.")
    if limits(puzzle):
        none = _("There is no solution within the limits.")
        return _("There are no others within the limits.") if total else none
    if total == 1:
        return _("That is the only solution.")
    if total:
        return ngettext("That is all: {n} solution.", "That is all: {n} solutions.", total)
    return _("This is impossible: I have ruled out every way.")
