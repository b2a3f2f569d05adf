"""A sprint's private message, from its first board to its end, and its lines in public."""

import math
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from discord import ButtonStyle

from bot.games.hands import Cards
from bot.games.sprint import SKIP_COST, Turn
from bot.store.records import Place
from bot.store.sprints import Sprint
from bot.views import board
from bot.views.board import Board
from bot.views.places import place_lines, rank
from bot.views.reply import Button, Form, Panel, Reply, action, lines, spaced
from bot.views.words import _, mentions, moment, ngettext, points, told
from solver import Puzzle
from solver.coach import Explanation
from solver.phrases import N_

HOST = "s"
NAME = N_("Sprint")


def read_back(reference: str) -> Turn:
    sprint_id, place, score, milliseconds = map(int, reference.split("."))
    return Turn(sprint_id, place, score, datetime.fromtimestamp(milliseconds / 1000, UTC))


def playing(turn: Turn, puzzle: Puzzle, now: datetime, moves: str = "", note: str = "") -> Reply:
    """The heading is exact as of this tap. Discord keeps the small print running between taps."""
    reference = f"{turn.sprint_id}.{turn.place}.{turn.score}.{turn.ends_at.timestamp() * 1000:.0f}"
    minutes, seconds = divmod(math.ceil((turn.ends_at - now).total_seconds()), 60)
    skip = _("Skip (−{seconds} s)", seconds=SKIP_COST.seconds)
    return Reply(
        f"### ⏱️ {minutes}:{seconds:02} · {_score(turn.score)}",
        board.drawn(Board(HOST, reference, puzzle, moves, hint=False), note),
        [Button(skip, action("sprint.skip", reference))],
        "-# " + _("⏳ Time is up {when}.", when=moment(turn.ends_at)),
    )


def form(shown: Board, typed: str) -> Form:
    submit = action("sprint.answer", shown.reference, shown.moves)
    return Form(_(NAME), submit, board.goal(shown.puzzle), typed)


def ended(sprint: Sprint, unsolved: Mapping[Cards, Explanation | None], note: str) -> Reply:
    """A hand that has come into play since it was dealt has no explanation."""
    if sprint.score > sprint.earlier_best:
        best = _("🎉 New personal best: **{best}**", best=sprint.best)
    else:
        best = _best(sprint.best)
    buttons = [Button(_("Again"), action("sprint.again"), ButtonStyle.primary)]
    if sprint.score:
        buttons.append(Button(_("Share"), action("sprint.share", sprint.sprint_id)))
    lessons = "\n\n".join(_lesson(*each) for each in unsolved.items())
    return Reply(
        note,
        Panel(lines("-# " + _("Hands you left"), lessons)) if lessons else None,
        # Last, since a phone shows the foot of a long message.
        lines("### 🏁 " + _("Time is up") + f" · {_score(sprint.score)}", best),
        buttons,
    )


def share(sprint: Sprint) -> Reply:
    return Reply(
        ngettext(
            "⏱️ {player} solved **{n}** hand in a three-minute `/sprint`.",
            "⏱️ {player} solved **{n}** hands in a three-minute `/sprint`.",
            sprint.score,
            player=mentions([sprint.user_id]),
        )
    )


def leaderboard(top: Sequence[Place], own: Place | None) -> Reply:
    empty = _("Nobody is on the leaderboard yet. Play with `/sprint`.")
    note = _("Each player's best sprint here this week. A hand scores 1.")
    return Reply(lines(*(place_lines(top, own) or [empty]), f"-# {note}"))


def stats(best: int, week: Place | None) -> Reply | None:
    figures = lines(
        _best(best) if best else "",
        _("📅 This week: {place}", place=f"{rank(week)} {points(week.points)}") if week else "",
    )
    return Reply(lines(f"**{_(NAME)}**", figures)) if figures else None


def _score(score: int) -> str:
    return _("Score: {score}", score=score)


def _best(best: int) -> str:
    return _("⏱️ Personal best: **{best}**", best=best)


def _lesson(cards: Cards, explanation: Explanation | None) -> str:
    hand = f"**{spaced(cards)}**"
    if explanation is None:
        return lines(hand, "🤫 " + _("Held back: it gives away an open puzzle"))
    return lines(f"{hand} → {explanation.solution}", f"-# {told(explanation.phrase)}")
