"""How a game plugs in, and what its handlers are given. `bot.commands.GAMES` lists the games."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias, cast

import discord
from discord import app_commands

from bot.crowd.admission import Admission
from bot.crowd.budgets import Budgets
from bot.delivery.courier import Courier
from bot.delivery.gate import Gate, InPlay
from bot.delivery.scheduler import Posts, Scheduler
from bot.games.judging import Judged
from bot.services import Services
from bot.views.board import Board
from bot.views.reply import Reply
from solver import Puzzle

Interaction: TypeAlias = discord.Interaction[Any]
Command: TypeAlias = app_commands.Command[Any, ..., None] | app_commands.Group


@dataclass(frozen=True)
class Answerable:
    """A puzzle that /answer can be for."""

    puzzle: Puzzle
    hand_in: Callable[[Judged], Awaitable[Reply]]  # scores a right answer, explains a wrong one
    closest_wins: bool = False  # so that an answer which misses the target can score too


@dataclass(frozen=True)
class Host:
    """A game's handlers for its boards. Each gets the board as it stands, and must respond."""

    answer: Callable[[Interaction, Board, str], Awaitable[None]]  # gets the answer as text
    type_it: Callable[[Interaction, Board], Awaitable[None]]
    hint: Callable[[Interaction, Board], Awaitable[None]] | None = None
    # Any other tap, for a game that draws more than the board anew. It must not use the database.
    tapped: Callable[[Interaction, Board], Awaitable[None]] | None = None


class Ranking(NamedTuple):
    """A choice of /leaderboard's `period`."""

    name: str  # a template
    show: Callable[[Interaction], Awaitable[Reply]]


async def _none(interaction: Interaction) -> Sequence[Answerable]:
    return ()


@dataclass(frozen=True)
class Game:
    """The keys of `actions`, `hosts` and `rankings` are on posted messages, so each must stay."""

    commands: Sequence[Command]
    help: str  # a template for its line in /help, which is shown where its first command is offered
    actions: Mapping[str, Callable[..., Awaitable[None]]] = field(default_factory=dict)
    hosts: Mapping[str, Host] = field(default_factory=dict)
    rankings: Mapping[str, Ranking] = field(default_factory=dict)
    stats: Callable[[Interaction, int], Awaitable[Reply | None]] | None = None  # of that player
    posts: type[Posts] | None = None
    # For the spoiler guard, from memory: its puzzles in a server.
    in_play: Callable[[Services, int | None], Sequence[InPlay]] = lambda services, guild_id: ()
    # For the router: its puzzles that are open to this player here, and those that were lately.
    open: Callable[[Interaction], Awaitable[Sequence[Answerable]]] = _none
    just_closed: Callable[[Interaction], Awaitable[Sequence[Answerable]]] = _none


@dataclass(frozen=True)
class Context:
    """The running bot, as a handler sees it."""

    services: Services
    budgets: Budgets
    admission: Admission
    gate: Gate
    courier: Courier
    scheduler: Scheduler
    games: Sequence[Game]


def context(interaction: Interaction) -> Context:
    return cast(Context, interaction.client.context)


def services(interaction: Interaction) -> Services:
    return context(interaction).services
