"""A racer's private message, which changes in place from round to round."""

from datetime import datetime

from discord import ButtonStyle

from bot.games.board import position_after
from bot.games.coaching import Review
from bot.games.race import rules, timeline
from bot.games.race.service import Submission
from bot.store.races import Entry, Race
from bot.views import board, coach, verdicts
from bot.views.board import Board
from bot.views.practice import statement
from bot.views.race import board_action, form_action, round_name, time_left, unusual_rules
from bot.views.race_results import how_close, time_taken
from bot.views.reply import Button, Form, Panel, Reply, action, lines
from bot.views.words import _, points
from solver import Verdict

HOST = "r"


def playing(race: Race, best: Entry, moves: str = "", note: str = "") -> Reply:
    """The board, until the player has an answer that cannot be bettered."""
    if best.distance == 0:
        text = lines(f"### {round_name(race)}", _entered(race, best), note)
        return Reply(text, _onward(race, race.number, ButtonStyle.primary))
    puzzle, sealed = rules.puzzle_of(race), rules.is_sealed(race)
    shown = Board(HOST, f"{race.race_id}.{race.number}", puzzle, moves, hint=False, submit=sealed)
    if (panel := board.drawn(shown, note)) is None:
        typing = Button(_("Type it"), form_action(race, race.number), ButtonStyle.primary)
        panel = Panel(lines(board.goal(puzzle), note), [typing])
    small_print = unusual_rules(puzzle)
    return Reply(_clock(race), _entered(race, best), panel, small_print, _onward(race, race.number))


def redrawn(message: Reply, shown: Board, race: Race | None, now: datetime) -> Reply | None:
    """After a tap, with the clock as it stands. None if the message has moved on.

    Once the round is over the board still works, so that a player can finish their thought.
    """
    position = position_after(shown.puzzle, shown.moves, shown.submit)
    if (moved := board.redrawn(message, shown, position)) is None:
        return None
    number = round_of(shown)[1]
    middle = [each for each in moved.blocks[1:] if not isinstance(each, list)]
    if race and timeline.takes_answers(race, number, now):
        return Reply(_clock(race), *middle, _onward(race, number))
    over = lines("### ⌛ " + _("That round is over."), _("You can finish it, but not for points."))
    return Reply(over, *middle, _onward(race, number, ButtonStyle.primary))


def round_of(shown: Board) -> tuple[int, int]:
    """The race's id and the round's number."""
    race_id, number = shown.reference.split(".")
    return int(race_id), int(number)


def form(race: Race, moves: str, typed: str) -> Form:
    submit = action("race.answer", race.race_id, race.number, moves)
    return Form(round_name(race), submit, statement(rules.puzzle_of(race)), typed, race.game)


def feedback(
    result: Submission, verdict: Verdict, text: str, moves: str, review: Review | None
) -> Reply:
    race, best = result.race, result.best
    if result.ruling == "late":
        return too_late(race, best.number, verdict)
    if result.ruling == "wrong":
        note = lines(*verdicts.wrong(verdict, text).texts())
    elif result.ruling == "no_better":
        note = _("That is no better, so your earlier answer stands.")
    elif result.points:
        note = _("As the round stands, that scores {points}.", points=points(result.points))
    else:
        note = _("You can submit a closer one until time is up.") if best.distance else ""
    return playing(race, best, moves, lines(note, coach.review(review)))


def too_late(race: Race | None, number: int, verdict: Verdict | None = None) -> Reply:
    said = verdicts.late(verdict) if verdict and verdict.correct else _("That round is over.")
    return Reply(said, _onward(race, number, ButtonStyle.primary))


def waiting(race: Race, number: int) -> Reply:
    """Refresh is for when a restart has made the bot forget who is waiting."""
    text = _("⏳ Your board for round {number} will appear here when it starts.", number=number)
    back = [Button(_("Back"), board_action(race, race.number))] if race.phase == "open" else []
    return Reply(text, [*back, Button(_("Refresh"), board_action(race, number))])


def _clock(race: Race) -> str:
    chase = _("⚡ Somebody has it!") if timeline.in_the_chase(race) else ""
    return lines(f"### {round_name(race)}", chase, time_left(race))


def _entered(race: Race, best: Entry) -> str:
    if best.distance is None:
        return ""
    if rules.is_sealed(race):
        return lines(
            _("🔒 Sealed: {how_close}", how_close=how_close(best.distance)), best.expression
        )
    return lines("✅ " + _("Correct, in {time}!", time=time_taken(best)), best.expression)


def _onward(
    race: Race | None, number: int, style: ButtonStyle = ButtonStyle.secondary
) -> list[Button]:
    """From round `number` to the one after it, if there is one."""
    if race is None or not (timeline.has_more_rounds(race) or number < race.number):
        return []
    return [Button(_("Next round"), board_action(race, number + 1), style)]
