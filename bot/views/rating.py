"""What a player reads of their rating: on a board, after a hand, and in /stats."""

from collections.abc import Sequence

from bot.games.rating import rules
from bot.games.rating.service import Counted, weakness
from bot.store.ratings import RatedHand
from bot.views import curve
from bot.views.pictures import drawn
from bot.views.reply import Button, Reply, Upload, action, lines
from bot.views.words import _, ngettext, told
from solver.coach import IDEAS


def at_stake(rating: int) -> str:
    return lines(
        _("**Rated** · you are at {rating}.", rating=rating),
        "-# " + _("Hints can lower it. Show solutions or Next is a loss."),
    )


def dealt_again(hand: RatedHand) -> str:
    return "" if hand.timed else _("You left this hand open. Here it is again, untimed.")


def away() -> str:
    return _("I can't reach my database, so this hand is unrated.")


def unsaved() -> str:
    return _("I can't reach my database, so that hand may come again before it counts.")


def counted(result: Counted | None) -> str:
    if result is None:
        return _("That hand is no longer rated.")
    hand = result.hand
    change = hand.rating - hand.rating_before
    figures = {"rating": hand.rating, "change": f"{change:+}".replace("-", "−")}
    if hand.solved:
        line = _("Rating **{rating}** ({change})", **figures)
    else:
        line = _("Given up. Rating **{rating}** ({change})", **figures)
    best = _("🏅 A new best!") if hand.rating > hand.best_before else ""
    remark = _("That hand had already counted.") if result.earlier else _taken(hand)
    return lines(f"{'📈' if change > 0 else '📉'} {line}", best, remark and f"-# {remark}")


def _taken(hand: RatedHand) -> str:
    """What took from a win."""
    if hand.solved and hand.hints:
        return ngettext("Solved with {n} hint.", "Solved with {n} hints.", hand.hints)
    if hand.solved and (hand.seconds or 0) > rules.QUICK:
        return _("A solve within {seconds} seconds gains more.", seconds=rules.QUICK)
    return ""


async def stats(history: Sequence[RatedHand]) -> Reply | None:
    finished = [hand for hand in history if not hand.is_open][-rules.REMEMBERED :]
    if not finished:
        return None
    last, ratings = finished[-1], [finished[0].rating_before, *(hand.rating for hand in finished)]
    summary = lines(
        _("**Rating** · {rating} (best {best})", rating=last.rating, best=last.best),
        _("Rated hands: {count}", count=last.played + 1),
    )
    alt = _("The rating's curve, from {first} to {last}.", first=ratings[0], last=last.rating)
    picture = Upload("rating.png", await drawn(curve.picture, ratings), alt)
    if (weak := weakness(finished)) is None:
        return Reply(summary, picture)
    missed = _(
        "🧠 Missed most: **{idea}** ({missed} of {dealt})",
        idea=told(IDEAS[weak.idea]),
        missed=weak.missed,
        dealt=weak.dealt,
    )
    return Reply(
        summary, picture, missed, [Button(_("Practise it"), action("play.idea", weak.idea))]
    )
