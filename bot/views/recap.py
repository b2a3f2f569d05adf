"""A daily round's recap, and who found which solution."""

from collections.abc import Callable, Iterator, Mapping

from bot.games.daily.recap import Recap
from bot.store.records import Finders
from bot.views import coach
from bot.views.hands import hand_line
from bot.views.places import place_line
from bot.views.reply import Block, Button, Divider, Panel, Reply, action, lines
from bot.views.words import _, mentions, ngettext

NOBODY = Finders(0, 0)
HARD = 2


def summary(recap: Recap) -> Reply:
    """The podium, and the hard hand's idea."""
    streak = ngettext(
        "🔥 This server's streak: {n} day",
        "🔥 This server's streak: {n} days",
        recap.round.streak,
    )
    top = lines(
        _heading(recap),
        lines(*map(place_line, recap.top)) or _("Nobody solved a hand this time."),
        streak if recap.round.streak else "",
    )
    hard = recap.hands[HARD]
    idea = lines(str(hard.hints.solution), coach.idea(hard.hints.explanation))
    button = Button(_("All solutions"), action("daily.recap", recap.round.day))
    panel = Panel(top, Divider(), lines(hand_line(hard, HARD), idea), [button])
    return Reply(panel, shows={idea: hard.hints.solution})


def in_full(recap: Recap, finders: Mapping[tuple[int, str], Finders]) -> Reply:
    blocks: list[Block] = [_heading(recap)]
    for level, hand in enumerate(recap.hands):
        its = {key: found for (at, key), found in finders.items() if at == level}
        found = solution_lines(hand.solutions, its, _found_by)
        blocks += (
            Divider(),
            lines(hand_line(hand, level), *found, coach.idea(hand.hints.explanation)),
        )
    return Reply(Panel(*blocks))


def solution_lines(
    solutions: Mapping[str, object],
    finders: Mapping[str, Finders],
    credit: Callable[[Finders], str],
) -> Iterator[str]:
    """The most found first."""
    for key in sorted(solutions, key=lambda key: -finders.get(key, NOBODY).count):
        yield " · ".join(filter(None, (str(solutions[key]), credit(finders.get(key, NOBODY)))))


def _heading(recap: Recap) -> str:
    return "### " + _("How #{day} went", day=recap.round.day)


def _found_by(finders: Finders) -> str:
    if finders.count == 1:
        return "💎 " + mentions([finders.user_id])
    return f"✅ {finders.count}" if finders.count else _("missed")
