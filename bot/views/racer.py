"""A racer's private message, which changes in place from round to round."""

from discord import ButtonStyle

from bot.games.race import rules, timeline
from bot.games.race.service import Receipt
from bot.store.races import Entry, Race
from bot.views import board, verdicts
from bot.views.board import Board
from bot.views.practice import task
from bot.views.race import board_action, how_close, round_name, time_left, time_taken
from bot.views.reply import Button, Form, Reply, action, lines
from bot.views.words import _, points
from solver import Verdict

HOST = "r"


def playing(race: Race, best: Entry, moves: str = "", note: str = "") -> Reply:
    """The board, until the player has an answer that cannot be bettered."""
    heading, sealed = f"### {round_name(race)}", rules.is_sealed(race)
    if best.distance == 0:
        text = lines(heading, _entered(race, best), note)
        return Reply(text, _onward(race, race.number, ButtonStyle.primary))
    reference, puzzle = f"{race.race_id}.{race.number}", rules.puzzle_of(race)
    return Reply(
        # In the 24 game the deadline moves, and only the round's own message follows it.
        lines(heading, time_left(race) if sealed else "", _entered(race, best)),
        board.drawn(Board(HOST, reference, puzzle, moves, hint=False, submit=sealed), note),
        _onward(race, race.number),
    )


def round_of(shown: Board) -> list[str]:
    """The race's id and the round's number."""
    return shown.reference.split(".")


def form(race: Race, moves: str, typed: str) -> Form:
    submit = action("race.answer", race.race_id, race.number, moves)
    return Form(round_name(race), submit, task(rules.puzzle_of(race)), typed, race.game)


def feedback(result: Receipt, verdict: Verdict, text: str, moves: str) -> Reply:
    race, best = result.race, result.best
    if result.outcome == "late":
        return round_over(race, best.number)
    if result.outcome == "wrong":
        note = lines(*verdicts.wrong(verdict, text).texts())
    elif result.outcome == "no_better":
        note = _("That is no better, so your earlier answer stands.")
    elif result.points:
        note = _("As the round stands, that scores {points}.", points=points(result.points))
    else:
        note = _("You can submit a closer one until time is up.") if best.distance else ""
    return playing(race, best, moves, note)


def round_over(race: Race, number: int) -> Reply:
    return Reply(_("That round is over."), _onward(race, number, ButtonStyle.primary))


def waiting(race: Race, number: int) -> Reply:
    """Refresh is for when a restart has made the bot forget who is waiting."""
    text = _("⏳ Your board for round {number} will appear here when it starts.", number=number)
    back = [Button(_("Back"), board_action(race, race.number))] if race.phase == "open" else []
    return Reply(text, [*back, Button(_("Refresh"), board_action(race, number))])


def _entered(race: Race, best: Entry) -> str:
    if best.distance is None:
        return ""
    if rules.is_sealed(race):
        return lines(_("🔒 Sealed: {how_close}", how_close=how_close(best)), best.expression)
    return lines("✅ " + _("Correct, in {time}!", time=time_taken(best)), best.expression)


def _onward(race: Race, number: int, style: ButtonStyle = ButtonStyle.secondary) -> list[Button]:
    """From round `number` to the one after it, if there is one."""
    if not (timeline.has_more_rounds(race) or number < race.number):
        return []
    return [Button(_("Next round"), board_action(race, number + 1), style)]
