"""The game in one screen. The hands solved here are never dealt."""

from bot.views.reply import Panel, Reply, lines
from bot.views.words import _


def overview() -> Reply:
    game = lines(
        "### Make24",
        _("Make **24** from four numbers. Use each one once, with + − × ÷ and brackets."),
        _("1 2 3 4 is easy: (1 + 3) × (2 + 4). 3 3 8 8 needs a fraction: 8 ÷ (3 − 8 ÷ 3)."),
        _("Type it as you like: `(1+3)x(2+4)`, or in steps: `1+3=4, 2+4=6, 4*6=24`."),
    )
    play = lines(
        _("`/daily` shows today's three hands, and `/answer` scores one."),
        _("`/play` deals a private puzzle. `/race` starts a match in the channel."),
        _("`/leaderboard` and `/stats` show how you are doing."),
    )
    solve = lines(
        _("`/solve 3 3 8 8` finds solutions. Any target works: `/solve 1 2 3 4 5 = 100`."),
        _("Its `game` option plays Countdown, Komachi and four fours."),
        _("`/check` tests an expression."),
    )
    small_print = _("Admins start with `/setup daily`. `/mydata` exports or deletes your data.")
    return Reply(Panel(game, play, solve, small_print))
