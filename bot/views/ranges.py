"""A range of targets: how many were made, the gaps, and a solution for each."""

from collections.abc import Collection
from fractions import Fraction

from bot.games.solving import ROWS, Listing
from bot.views import solve_state
from bot.views.reply import Button, Panel, Reply, Upload, action, divided, lines
from bot.views.solutions import rules, within
from bot.views.words import _, listed
from solver import Puzzle
from solver.front_end import limits, number, runs

RUNS_SHOWN = 20


def page(
    puzzle: Puzzle,
    targets: range,
    listing: Listing,
    key: int,
    index: int,
    hidden: Collection[Fraction],
) -> Reply:
    heading, state = solve_state.heading(puzzle, targets), (*solve_state.rules_id(puzzle), key)
    every_row = [
        (number(Fraction(target)), "🤫" if target in hidden else text)
        for target, text in listing.rows
    ]
    last = max(0, (len(listing.rows) - 1) // ROWS)
    index = min(index, last)
    rows = every_row[index * ROWS : (index + 1) * ROWS]
    buttons = [Button(_("Back"), action("solve.page", index - 1, *state))] if index else []
    if index < last:
        buttons.append(Button(_("More"), action("solve.page", index + 1, *state)))
    whole = [
        heading.removeprefix("### "),
        *_gaps(puzzle, listing, None),
        *(f"{target} = {solution}" for target, solution in every_row),
    ]
    made = _("**{made} of {total}** targets made.", made=len(listing.rows), total=len(targets))
    first_gap = _("The first gap is **{target}**.", target=number(Fraction(listing.first_gap or 0)))
    gaps = lines(*_gaps(puzzle, listing, RUNS_SHOWN), first_gap * (listing.first_gap is not None))
    solutions = lines(*(f"**{target}** = {solution}" for target, solution in rows))
    small_print = lines(f"-# {rules(puzzle)}", within(puzzle) if listing.impossible else "")
    examined = {str(each): each for each in listing.solutions}
    return Reply(
        Panel(*divided(lines(heading, made, gaps), solutions, small_print)),
        Upload("solutions.txt", f"{lines(*whole)}\n".encode()) if last else None,
        buttons,
        shows={heading: puzzle.numbers} if last else examined,  # a file has too many to examine
    )


def _gaps(puzzle: Puzzle, listing: Listing, most: int | None) -> list[str]:
    def shown(targets: tuple[int, ...]) -> str:
        parts = runs(targets)
        return ", ".join(parts[:most]) + "…" if parts[most or len(parts) :] else listed(parts)

    targets = shown(listing.impossible)
    if limits(puzzle):
        impossible = _("Impossible within the limits: {targets}", targets=targets)
    else:
        impossible = _("Impossible: {targets}", targets=targets)
    unsettled = _("Not settled in time: {targets}", targets=shown(listing.unsettled))
    return [impossible * bool(listing.impossible), unsettled * bool(listing.unsettled)]
