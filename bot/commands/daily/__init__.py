"""How the daily plugs in."""

from functools import partial

from bot.commands import setup
from bot.commands.daily import handlers
from bot.commands.game import Answerable, Game, Host, Interaction, Ranking, services
from bot.commands.responding import guild_id
from bot.delivery.daily_posts import DailyPosts
from bot.delivery.gate import InPlay
from bot.games.daily import standings
from bot.games.daily.scoring import Period
from bot.games.daily.service import Daily, NoRoundError
from bot.services import Services
from bot.store.records import PERSONAL
from bot.views import daily as views
from bot.views import standings as standings_views
from bot.views.reply import Reply
from solver.phrases import N_

WHY_PRIVATE = N_("Only you can see this, because it could give away one of today's puzzles.")


async def _open(interaction: Interaction) -> list[Answerable]:
    try:
        return await handlers.answerable(interaction, await handlers.round_of(interaction))
    except NoRoundError:
        return []


async def _just_closed(interaction: Interaction) -> list[Answerable]:
    game = services(interaction).one(Daily)
    round = await game.last_closed(await game.home(interaction.guild_id), interaction.user.id)
    return await handlers.answerable(interaction, round) if round else []


def _in_play(services: Services, guild_id: int | None) -> list[InPlay]:
    game = services.one(Daily)
    if (open_round := game.in_play(guild_id)) is None:
        return [InPlay(puzzle, WHY_PRIVATE) for puzzle in game.personal_puzzles(guild_id)]
    round, hands = open_round
    return [
        InPlay(hand.puzzle, WHY_PRIVATE, partial(views.withheld, round, level))
        for level, hand in enumerate(hands)
    ]


async def _ranking(period: Period, interaction: Interaction) -> Reply:
    who = guild_id(interaction), interaction.user.id
    return standings_views.leaderboard(
        await standings.leaderboard(services(interaction), *who, period)
    )


async def _stats(interaction: Interaction, user_id: int) -> Reply | None:
    """A personal daily is shown only by its player."""
    if (home := await services(interaction).one(Daily).home(interaction.guild_id)) != PERSONAL:
        figures = await standings.stats(services(interaction), home, user_id)
    elif user_id == interaction.user.id:
        figures = await standings.personal_stats(services(interaction), user_id)
    else:
        return None
    return await standings_views.stats(figures)


GAME = Game(
    [handlers.daily, setup.setup],
    N_("`/daily` has today's three hands and a bonus. Start here."),
    actions={
        "daily.form": handlers.open_form,
        "daily.answer": handlers.submit_form,
        "daily.progress": handlers.show_progress,
        "daily.play": handlers.play,
        "daily.recap": handlers.show_recap,
        "daily.hint": handlers.take_hint,
        "daily.share": handlers.share,
        "daily.give_up": handlers.give_up,
        "remind": handlers.remind,
    },
    hosts={views.HOST: Host(handlers.board_answer, handlers.board_form, handlers.board_hint)},
    rankings={
        period: Ranking(name, partial(_ranking, period))
        for period, name in standings_views.PERIODS.items()
    },
    stats=_stats,
    posts=DailyPosts,
    in_play=_in_play,
    open=_open,
    just_closed=_just_closed,
)
