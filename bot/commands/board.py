"""A tap on the board: redraw it at once, or hand over to the game that hosts it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace

from bot.commands import challenge, daily, play, race
from bot.commands.responding import Interaction, redraw
from bot.games.board import position_after
from bot.views import board as views
from bot.views import layout, practice, racer
from bot.views.board import HINT, TYPE_IT, Board
from bot.views.errors import UnknownActionError


@dataclass(frozen=True)
class Host:
    """Each handler gets the board as it stands, and must respond to the interaction."""

    answer: Callable[[Interaction, Board, str], Awaitable[None]]  # gets the answer as text
    type_it: Callable[[Interaction, Board], Awaitable[None]]
    hint: Callable[[Interaction, Board], Awaitable[None]] | None = None


# These names are on messages already posted, so each must stay.
HOSTS: dict[str, Host] = {
    "c": Host(challenge.board_answer, challenge.board_form),
    "d": Host(daily.board_answer, daily.board_form, daily.board_hint),
    practice.HOST: Host(play.submit_board, play.type_it, play.hint_on_board),
    racer.HOST: Host(race.submit_board, race.type_it),
}


async def tap(interaction: Interaction, *state: str) -> None:
    tapped = views.read_back(*state)
    if (host := HOSTS.get(tapped.host)) is None:
        raise UnknownActionError(tapped.host)
    position = position_after(tapped.puzzle, tapped.moves)
    board = replace(tapped, moves=position.moves)
    if tapped.moves.endswith(TYPE_IT):
        await host.type_it(interaction, board)
    elif tapped.moves.endswith(HINT) and host.hint:
        await host.hint(interaction, board)
    elif position.answer:
        await host.answer(interaction, board, str(position.answer))
    else:  # with no reply if the message moved on while this tap was on its way
        await redraw(interaction, views.redrawn(layout.read(interaction.message), board, position))
