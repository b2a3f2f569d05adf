"""The help: one screen for the bot, and one for each game. No puzzle solved here is ever dealt."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.views.reply import Button, Divider, Panel, Reply, action, divided, lines
from bot.views.solutions import game_name
from bot.views.words import _
from solver.phrases import N_


class Guide(NamedTuple):
    rules: str
    example: str
    thinking: str
    puzzle: str  # to try in /solve


GUIDES = {
    "24": Guide(
        N_("Make **24** from four numbers. Use each one once, with + − × ÷ and brackets."),
        "8 ÷ (3 − 8 ÷ 3) = 24",
        N_(
            "Look for 3 × 8, 4 × 6 and 2 × 12. Or set one number aside, and make what it still "
            "needs from the rest. Two equal numbers make a 1 or a 0. If all fails, try a fraction."
        ),
        "3 3 8 8",
    ),
    "countdown": Guide(
        N_("Get as close as you can to the target, with any of six numbers. No fractions."),
        "(100 + 6) × 75 × 3 = 23850\n(23850 − 50) ÷ 25 = 952",
        N_(
            "Multiply a large number to get near, then adjust with the small ones. Adding before "
            "you multiply moves further: (100 + 7) × 4 is 28 more than 100 × 4."
        ),
        "25 50 75 100 3 6 = 952",
    ),
    "komachi": Guide(
        N_("Keep 1 to 9 in order. Join digits, or put + or − between them, to make **100**."),
        "123 − 45 − 67 + 89 = 100",
        N_(
            "Join the big numbers first, to get near the target. Turning a + into a − takes off "
            "twice that number, so it can only mend an even difference."
        ),
        "1..9 = 100",
    ),
    "fours": Guide(
        N_("Make each number from four 4s. You may use ^ √ ! and write 44, 4.4 or .4."),
        "4 × (4! + 4 ÷ 4) = 100",
        N_(
            "Learn what one 4 makes: √4 is 2, and 4! is 24. Two make 1, 8, 16, or 4 ÷ .4 = 10. "
            "Then split the target into two such blocks."
        ),
        "4444 = 0..100",
    ),
    "year": Guide(
        N_("Make 1 to 100 from a year's digits, as in four fours. 6!! is 6 × 4 × 2."),
        "27 + 2 + 0! = 30",
        N_(
            "0! is 1, and dividing by .2 multiplies by 5. Make one big block near the target, by "
            "joining, a power or a factorial, and adjust with the rest."
        ),
        "2027",
    ),
}


def page(name: str, games: Sequence[str], in_server: bool, admin: bool) -> Reply:
    """`games` are the lines of those offered here. `in_server` says that the bot is a member."""
    others = [Button(game_name(game), action("help", game)) for game in GUIDES if game != name]
    if name not in GUIDES:
        return Reply(_overview(games, in_server, admin), others)
    rules, example, thinking, puzzle = GUIDES[name]
    command = f"/solve puzzle:{puzzle} game:{game_name(name)}"
    about = Panel(
        lines(f"### {game_name(name)}", _(rules), example),
        Divider(),
        f"🧠 {_(thinking)}",
        Divider(),
        lines(_("Try it:"), f"`{command}`"),
        _("To practise, choose it as the `game` in `/play`."),
    )
    return Reply(about, [*others, Button(_("Back"), action("help"))])


def _overview(games: Sequence[str], in_server: bool, admin: bool) -> Panel:
    game = lines(
        "### Make24",
        _(GUIDES["24"].rules),
        _("Tap it out on the board, or type it: `(1+3)x(2+4)`, or `1+3=4, 2+4=6, 4*6=24`."),
    )
    tools = lines(
        _("`/answer` takes a typed answer to the daily, a race or a challenge."),
        _("`/stats` shows how you are doing."),
        _("`/leaderboard` shows who leads.") * in_server,
        _("`/solve` takes any numbers and target, or a range such as `= 1..100`."),
        _("`/check` tests an expression. So does **Apps › Check this** on any message."),
    )
    data = _("Your data: `/mydata export`, `/mydata delete`.")
    admins = _("Admins start with `/setup daily`.")
    small_print = lines(admins * (in_server and admin), data)
    return Panel(*divided(game, lines(*map(_, games)), tools, small_print))
