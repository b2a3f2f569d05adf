"""Who found which solution: for a daily round's recap, and for a challenge's reveal."""

from collections.abc import Callable, Iterator, Mapping

from bot.games.daily.recap import Recap
from bot.store.records import Finders
from bot.views.hands import hand_line
from bot.views.places import place_line
from bot.views.reply import Block, Button, Divider, Panel, Reply, action, lines
from bot.views.words import _, mentions, ngettext

NOBODY = Finders(0, 0)
GLANCE = 2  # solutions of each hand in a post


def summary(recap: Recap) -> Reply:
    """The podium, then each hand's most found solution and its rarest."""
    streak = ngettext(
        "🔥 This server's streak: {n} day",
        "🔥 This server's streak: {n} days",
        recap.round.streak,
    )
    top = lines(
        "### " + _("How #{day} went", day=recap.round.day),
        lines(*map(place_line, recap.top)) or _("Nobody solved a hand this time."),
        streak if recap.round.streak else "",
    )
    more = any(len(hand.solutions) > 1 for hand in recap.hands)
    button = Button(_("All solutions"), action("daily.recap", recap.round.day))
    shows = {str(each): each for hand in recap.hands for each in hand.solutions.values()}
    return Reply(Panel(top, *_hands(recap, GLANCE), [button] if more else None), shows=shows)


def in_full(recap: Recap) -> Reply:
    heading = "### " + _("How #{day} went", day=recap.round.day)
    return Reply(Panel(heading, *_hands(recap, None)))


def solution_lines(
    solutions: Mapping[str, object],
    finders: Mapping[str, Finders],
    credit: Callable[[Finders], str],
    most: int | None = None,
) -> Iterator[str]:
    """The most found first. Of a long list, the last one shown is the rarest that was found."""
    ranked = sorted(solutions, key=lambda key: -finders.get(key, NOBODY).count)
    shown = ranked[:most]
    if len(found := [key for key in ranked if key in finders]) > len(shown):
        shown[-1] = found[-1]
    for key in shown:
        yield " · ".join(filter(None, (str(solutions[key]), credit(finders.get(key, NOBODY)))))
    if hidden := len(ranked) - len(shown):
        yield "-# " + ngettext("…and {n} more solution", "…and {n} more solutions", hidden)


def _hands(recap: Recap, most: int | None) -> Iterator[Block]:
    for level, hand in enumerate(recap.hands):
        finders = recap.finders_of(level)
        found = solution_lines(hand.solutions, finders, _found_by, most if finders else most and 1)
        yield Divider()
        yield lines(hand_line(hand, level), *found)


def _found_by(finders: Finders) -> str:
    if finders.count == 1:
        return "💎 " + mentions([finders.user_id])
    return f"✅ {finders.count}" if finders.count else _("missed")
