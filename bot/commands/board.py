"""A tap on the board: redraw it at once, or hand over to the game that hosts it."""

from dataclasses import replace

from bot.commands.game import Interaction, context
from bot.commands.responding import redraw
from bot.games.board import position_after
from bot.views import board as views
from bot.views import layout
from bot.views.board import HINT, TYPE_IT
from bot.views.errors import UnknownActionError


async def tap(interaction: Interaction, *state: str) -> None:
    tapped = views.read_back(*state)
    hosts = (game.hosts.get(tapped.host) for game in context(interaction).games)
    if (host := next(filter(None, hosts), None)) is None:
        raise UnknownActionError(tapped.host)
    position = position_after(tapped.puzzle, tapped.moves, tapped.submit)
    board = replace(tapped, moves=position.moves)
    if tapped.moves.endswith(TYPE_IT):
        await host.type_it(interaction, board)
    elif tapped.moves.endswith(HINT) and host.hint:
        await host.hint(interaction, board)
    elif position.answer:
        await host.answer(interaction, board, str(position.answer))
    elif host.tapped:
        await host.tapped(interaction, board)
    else:  # with no reply if the message moved on while this tap was on its way
        await redraw(interaction, views.redrawn(layout.read(interaction.message), board, position))
