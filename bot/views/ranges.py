"""A range of targets: how many were made, the gaps, and a solution for each."""

from bot.games.solving import Table
from bot.views import solve_state
from bot.views.reply import Button, Panel, Reply, Upload, action, divided, lines
from bot.views.solutions import limits, rules
from bot.views.words import _, listed
from solver import Puzzle
from solver.ranges import runs

ROWS = 12  # on a page
RUNS_SHOWN = 20


def page(puzzle: Puzzle, targets: range, table: Table, index: int) -> Reply:
    heading, state = solve_state.heading(puzzle, targets), solve_state.rules_id(puzzle)
    last = max(0, (len(table.rows) - 1) // ROWS)
    index = min(index, last)
    rows = table.rows[index * ROWS : (index + 1) * ROWS]
    buttons = [Button(_("Back"), action("solve.page", index - 1, *state))] if index else []
    if index < last:
        buttons.append(Button(_("More"), action("solve.page", index + 1, *state)))
    whole = [
        heading.removeprefix("### "),
        *_gaps(puzzle, table, None),
        *(f"{target} = {solution}" for target, solution in table.rows),
    ]
    made = _("**{made} of {total}** targets made.", made=len(table.rows), total=len(targets))
    first_gap = _("The first gap is **{target}**.", target=table.first_gap)
    gaps = lines(*_gaps(puzzle, table, RUNS_SHOWN), first_gap * (table.first_gap is not None))
    solutions = lines(*(f"**{target}** = {solution}" for target, solution in rows))
    small_print = lines(f"-# {rules(puzzle)}", limits(puzzle) if table.impossible else "")
    return Reply(
        Panel(*divided(lines(heading, made, gaps), solutions, small_print)),
        Upload("solutions.txt", f"{lines(*whole)}\n".encode()) if last else None,
        buttons,
    )


def _gaps(puzzle: Puzzle, table: Table, most: int | None) -> list[str]:
    def shown(targets: tuple[int, ...]) -> str:
        parts = runs(targets)
        return ", ".join(parts[:most]) + "…" if parts[most or len(parts) :] else listed(parts)

    targets = shown(table.impossible)
    if puzzle.capped:
        impossible = _("Impossible within the limits: {targets}", targets=targets)
    else:
        impossible = _("Impossible: {targets}", targets=targets)
    unsettled = _("Not settled in time: {targets}", targets=shown(table.unsettled))
    return [impossible * bool(table.impossible), unsettled * bool(table.unsettled)]
