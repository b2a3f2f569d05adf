"""/sprint, its buttons, and how it plugs in."""

from discord import app_commands

from bot.commands import play, router, solve
from bot.commands.game import Game, Host, Interaction, Ranking, services
from bot.commands.places import anywhere, must_write
from bot.commands.responding import ask, guild_id, redraw, respond, typed
from bot.games.hands import Cards, puzzle_of
from bot.games.sprint import Move, Sprints, Turn
from bot.store.sprints import Sprint
from bot.views import layout, verdicts
from bot.views import sprint as views
from bot.views.board import Board, shown_in
from bot.views.reply import Reply, lines
from solver.coach import Explanation, explain
from solver.phrases import N_


@anywhere
@app_commands.command(description=N_("Solve hands for three minutes"))
async def sprint(interaction: Interaction) -> None:
    await respond(interaction, _start(interaction, resume=False))


async def again(interaction: Interaction) -> None:
    await respond(interaction, _start(interaction, resume=True), "sitting")


async def tapped(interaction: Interaction, board: Board) -> None:
    turn, now = views.read_back(board.reference), interaction.created_at
    shown = shown_in(layout.read(interaction.message))
    if not shown or shown.reference != board.reference:  # the message has moved on
        await redraw(interaction, None)
    elif now < turn.ends_at:
        await redraw(interaction, views.playing(turn, board.puzzle, now, board.moves))
    else:
        await respond(interaction, _time_up(interaction, turn), "sitting")


async def type_it(interaction: Interaction, board: Board) -> None:
    if interaction.created_at < views.read_back(board.reference).ends_at:
        await ask(interaction, views.form(board, verdicts.typed_in(interaction.message)))
    else:
        await tapped(interaction, board)


async def submit_board(interaction: Interaction, board: Board, text: str) -> None:
    await respond(interaction, _hand_in(interaction, board.reference, board.moves, text), "sitting")


async def submit_form(interaction: Interaction, reference: str, moves: str) -> None:
    text = typed(interaction)
    await respond(interaction, _hand_in(interaction, reference, moves, text), "sitting")


async def skip(interaction: Interaction, reference: str) -> None:
    async def work() -> Reply:
        turn = views.read_back(reference)
        return await _shown(interaction, await _advance(interaction, turn, solved=False))

    await respond(interaction, work(), "sitting")


async def share(interaction: Interaction, sprint_id: str) -> None:
    must_write(interaction)

    async def work() -> Reply:
        who = interaction.guild_id, interaction.user.id
        return views.share(await _sprints(interaction).claim_share(*who, int(sprint_id)))

    await respond(interaction, work(), "public")


async def _start(interaction: Interaction, resume: bool) -> Reply:
    move, barred = _move(interaction), play.barred(interaction)
    started = await _sprints(interaction).start(move, interaction.id, barred, resume=resume)
    return await _shown(interaction, started)


async def _hand_in(interaction: Interaction, reference: str, moves: str, text: str) -> Reply:
    turn = views.read_back(reference)
    current = await _sprints(interaction).get(interaction.user.id, turn.sprint_id)
    verdict = await router.verdict(interaction, puzzle_of(current.hands[turn.place]), text)
    if verdict.correct:
        current = await _advance(interaction, turn, solved=True)
    if current.place != turn.place:
        return await _shown(interaction, current)
    said = verdicts.late(verdict) if verdict.correct else verdicts.wrong(verdict, text)
    return await _shown(interaction, current, moves, lines(*said.texts()))


async def _advance(interaction: Interaction, turn: Turn, solved: bool) -> Sprint:
    move, barred = _move(interaction), play.barred(interaction)
    return await _sprints(interaction).advance(move, turn, barred, solved=solved)


async def _time_up(interaction: Interaction, turn: Turn) -> Reply:
    over = await _sprints(interaction).get(interaction.user.id, turn.sprint_id)
    return await _shown(interaction, over)


async def _shown(interaction: Interaction, run: Sprint, moves: str = "", note: str = "") -> Reply:
    """Its board, or its end."""
    if (now := interaction.created_at) < run.ends_at and run.on_board:
        turn = Turn(run.sprint_id, run.place, run.score, run.ends_at)
        return views.playing(turn, puzzle_of(run.on_board), now, moves, note)
    unsolved = {cards: await _explained(interaction, cards) for cards in run.unsolved}
    return views.ended(run, unsolved, note)


async def _explained(interaction: Interaction, cards: Cards) -> Explanation | None:
    if solve.withheld(interaction, puzzle := puzzle_of(cards)):
        return None
    return await services(interaction).workers.chore(explain, puzzle)


async def _ranking(interaction: Interaction) -> Reply:
    who = guild_id(interaction), interaction.user.id
    return views.leaderboard(*await _sprints(interaction).this_week(*who))


async def _stats(interaction: Interaction, user_id: int) -> Reply | None:
    """A personal best may have been set elsewhere, so only its player shows it."""
    game, server = _sprints(interaction), interaction.guild_id
    best = await game.best(user_id) if user_id == interaction.user.id else 0
    return views.stats(best, (await game.this_week(server, user_id))[1] if server else None)


def _move(interaction: Interaction) -> Move:
    """Only a server that the bot is in has a board."""
    server = interaction.client.get_guild(interaction.guild_id)
    return Move(interaction.user.id, server.id if server else None, interaction.created_at)


def _sprints(interaction: Interaction) -> Sprints:
    return services(interaction).one(Sprints)


GAME = Game(
    [sprint],
    N_("`/sprint` is three minutes against the clock."),
    actions={
        "sprint.skip": skip,
        "sprint.answer": submit_form,
        "sprint.again": again,
        "sprint.share": share,
    },
    hosts={views.HOST: Host(submit_board, type_it, tapped=tapped)},
    rankings={"sprint": Ranking(views.NAME, _ranking)},
    stats=_stats,
)
