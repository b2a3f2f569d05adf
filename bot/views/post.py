"""The daily post: the new hands, and below them the recap of the last round."""

from collections.abc import Iterator, Sequence

from discord import ButtonStyle

from bot.games.daily import scoring
from bot.games.daily.posting import Delivery, OpenRound
from bot.store.records import Post
from bot.views import recap
from bot.views.hands import bonus_rule, hand_line, play_label, title
from bot.views.pictures import picture
from bot.views.reminders import remind_button
from bot.views.reply import Beside, Block, Button, Divider, Reply, action, lines
from bot.views.week import champions, crown_of, podium
from bot.views.words import _, mentions, moment, ngettext, points


async def post(delivery: Delivery) -> Reply:
    day, open_round = delivery.post.day, delivery.open_round
    ended = recap.summary(delivery.recap) if delivery.recap else None
    leaderboard = Button(_("Leaderboard"), marker(delivery.post))
    if open_round is None:
        return Reply(_("The daily challenge is paused for now."), ended, [leaderboard])
    pings = [f"<@&{delivery.role_id}>"] if delivery.role_id else []
    closing = _("Closes {when}.", when=moment(open_round.round.closes_at))
    return Reply(
        f"## {title(day)}",
        await picture(*(hand.cards for hand in open_round.hands if not hand.kind)),
        _("Make **24**: use each number once, with + − × ÷."),
        *_hands(open_round),
        " ".join([f"-# {closing}", *pings]),
        [
            Button(_("Type it"), action("daily.form", day)),
            Button(_("My progress"), action("daily.progress", day)),
            leaderboard,
            remind_button(),
        ],
        podium(open_round.round.names_week, delivery.podium),
        ended,
        pings=pings,
    )


def notice(delivery: Delivery, pings: Sequence[str]) -> Reply:
    """A post that pings goes out as this, which a lock screen can show, and is then edited."""
    day, crowned = delivery.post.day, champions(delivery.podium)
    news = _("🃏 {title} is here.", title=title(day))
    crown = f"{crown_of(crowned)}: {mentions(crowned)}" if crowned else ""
    role = f"<@&{delivery.role_id}>" if delivery.role_id else ""
    buttons = [
        Button(_("Play"), action("daily.progress", day), ButtonStyle.primary),
        Button(_("Leaderboard"), marker(delivery.post)),
    ]
    return Reply(lines(f"{news} {role}".strip(), crown), buttons, pings=pings, plain=True)


def marker(post: Post) -> str:
    """Only a daily post has the leaderboard button, whose id names its kind and day."""
    return action("board", post.kind, post.day)


def _hands(open_round: OpenRound) -> Iterator[Block]:
    """Only the easy hand's button stands out, so that a newcomer sees where to start."""
    for level, (hand, solvers) in enumerate(zip(open_round.hands, open_round.solvers, strict=True)):
        worth = points(scoring.FIRST_SOLUTION[level])
        figures = f"-# {worth} · " + ngettext("{n} solver", "{n} solvers", solvers)
        style = ButtonStyle.secondary if level else ButtonStyle.primary
        if hand.kind:
            yield Divider()
        play = Button(play_label(level), action("daily.play", open_round.round.day, level), style)
        yield Beside(lines(hand_line(hand, level), bonus_rule(hand), figures), play)
