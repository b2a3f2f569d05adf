"""The daily post: the new hands, and below them the recap of the last round."""

from collections.abc import Iterator, Sequence

from bot.games.daily import scoring
from bot.games.daily.posting import Challenge, Delivery
from bot.games.daily.standings import Recap
from bot.jobs import Hand
from bot.store.records import Finders, Post
from bot.views import standings
from bot.views.pictures import picture
from bot.views.reply import Button, Panel, Reply, action, lines, spaced
from bot.views.verdicts import answer_button
from bot.views.words import _, mentions, moment, ngettext, points

SOLUTIONS_SHOWN = 4  # for each hand


def title(day: int) -> str:
    return _("Make24 #{day}", day=day)


def hand_line(hands: Sequence[Hand], level: int) -> str:
    return f"{standings.level_name(level)} **{spaced(hands[level].cards)}**"


async def post(delivery: Delivery) -> Reply:
    day, challenge = delivery.post.day, delivery.challenge
    recap = _recap(delivery.recap) if delivery.recap else None
    board = Button(_("Leaderboard"), marker(delivery.post))
    if challenge is None:
        return Reply(_("The daily challenge is paused for now."), recap, [board])
    buttons = [
        answer_button(action("daily.form", day)),
        Button(_("Hints"), action("daily.progress", day)),
        board,
    ]
    cards = await picture(*(hand.cards for hand in challenge.hands))
    pings = [f"<@&{delivery.role_id}>"] if delivery.role_id else []
    return Reply(challenge_text(challenge, delivery.role_id), cards, buttons, recap, pings=pings)


def marker(post: Post) -> str:
    """Only a daily post has the leaderboard button, whose id names its kind and day."""
    return action("board", post.kind, post.day)


def challenge_text(challenge: Challenge, role_id: int | None) -> str:
    closes_at = challenge.round.closes_at
    hands = (
        f"{hand_line(challenge.hands, level)} · {points(scoring.FIRST_SOLUTION[level])} · "
        + ngettext("{n} solver", "{n} solvers", solvers)
        for level, solvers in enumerate(challenge.solvers)
    )
    closing = _("Closes {when} ({date}).", when=moment(closes_at), date=moment(closes_at, "f"))
    return lines(
        f"## {title(challenge.round.day)}",
        _("Make **24** from a hand: use each of its numbers once, with + − × ÷ and brackets."),
        *hands,
        f"-# {closing}",
        f"<@&{role_id}>" if role_id else "",
    )


def _recap(recap: Recap) -> Panel:
    hands = [
        lines(hand_line(recap.hands, level), *_solutions(recap, level))
        for level in range(len(recap.hands))
    ]
    top = lines(*map(standings.place_line, recap.top)) or _("Nobody solved a hand this time.")
    streak = ngettext(
        "🔥 This server's streak: {n} day",
        "🔥 This server's streak: {n} days",
        recap.round.streak,
    )
    heading = _("How #{day} went", day=recap.round.day)
    hands[0] = lines(f"### {heading}", hands[0])
    return Panel(*hands, lines(top, streak if recap.round.streak else ""))


def _solutions(recap: Recap, level: int) -> Iterator[str]:
    """The most found first. Of a long list, sole finds and one that nobody found are kept."""
    solutions = recap.hands[level].solutions
    finders = {key: recap.finders.get((level, key), Finders(0, 0)) for key in solutions}
    ranked = sorted(solutions, key=lambda key: -finders[key].count)
    missed = [key for key in ranked if not finders[key].count]
    shown = ranked
    if len(ranked) > SOLUTIONS_SHOWN + 1:
        sole = [key for key in ranked if finders[key].count == 1]
        kept = {*ranked[: SOLUTIONS_SHOWN - 1], *sole, *missed[:1]}
        shown = [key for key in ranked if key in kept]
    for key in shown:
        yield f"{solutions[key]} · {_found_by(finders[key])}"
    if hidden := [key for key in ranked if key not in shown]:
        more = ngettext("…and {n} more solution", "…and {n} more solutions", len(hidden))
        unfound = sum(key in missed for key in hidden)
        yield f"{more} · " + _("{count} that nobody found", count=unfound) if unfound else more


def _found_by(finders: Finders) -> str:
    if finders.count == 1:
        return _("only {player} found it", player=mentions([finders.user_id]))
    if finders.count:
        return ngettext("{n} player found it", "{n} players found it", finders.count)
    return _("nobody found it")
