"""A racer's board and form, and their answers."""

import asyncio
from functools import partial

import discord

from bot.commands import reviews, router
from bot.commands.game import Answerable, Interaction, context, services
from bot.commands.responding import ask, fail, redraw, respond, typed
from bot.delivery.race_posts import RacePosts
from bot.games.judging import Judged
from bot.games.race import rules, timeline
from bot.games.race.service import RaceOverError, Races
from bot.store.races import Race
from bot.views import layout, verdicts
from bot.views import racer as views
from bot.views.board import Board
from bot.views.reply import Reply
from bot.views.words import speaking, translated
from solver import Puzzle, Verdict

LATE_ROUNDS = 10


async def open_board(interaction: Interaction, race_id: str, number: str) -> None:
    """If that round has yet to start, the reply turns into its board when it does."""
    bot, user_id = context(interaction), interaction.user.id

    async def board_or_note() -> Reply:
        race = running(interaction, race_id)
        playing = timeline.takes_answers(race, race.number, bot.services.clock())
        if (upcoming := max(int(number), race.number + (not playing))) == race.number:
            best = await _races(interaction).join(race, user_id, interaction.id)
            return views.playing(race, best)
        if not timeline.has_more_rounds(race):
            raise RaceOverError
        bot.scheduler[RacePosts].on_next_round(race, user_id, show_board)
        return views.waiting(race, upcoming)

    async def work() -> Reply:
        try:
            return await board_or_note()
        except RaceOverError as over:  # so that the end takes the place of the board
            return Reply(translated(over.phrase))

    async def show_board() -> None:
        try:
            async with replying:
                with speaking(interaction.locale):
                    reply = await bot.gate.for_asker(await work(), interaction.guild_id)
                await interaction.edit_original_response(**layout.to_edit(reply))
        except discord.NotFound:
            pass  # they have dismissed the message
        except Exception as error:
            await fail(interaction, error)

    replying = asyncio.Lock()  # so that the board cannot overtake the note that it will come
    async with replying:
        await respond(interaction, work(), "sitting")


async def tapped(interaction: Interaction, board: Board) -> None:
    race = _races(interaction).find(interaction.guild_id, views.round_of(board)[0])
    shown = layout.read(interaction.message)
    await redraw(interaction, views.redrawn(shown, board, race, interaction.created_at))


async def open_form(interaction: Interaction, race_id: str, number: str, moves: str = "") -> None:
    race = _races(interaction).find(interaction.guild_id, int(race_id))
    if race and timeline.takes_answers(race, int(number), interaction.created_at):
        await ask(interaction, views.form(race, moves, verdicts.typed_in(interaction.message)))
    else:
        await respond(interaction, lambda: views.too_late(race, int(number)), "sitting")


async def type_it(interaction: Interaction, board: Board) -> None:
    race_id, number = views.round_of(board)
    await open_form(interaction, str(race_id), str(number), board.moves)


async def submit_form(interaction: Interaction, race_id: str, number: str, moves: str = "") -> None:
    which, rounds = (int(race_id), int(number)), _races(interaction).rounds_in(interaction.guild_id)
    puzzles = (rules.puzzle_of(each) for each in rounds if (each.race_id, each.number) == which)
    work = _submit(interaction, *which, next(puzzles, None), typed(interaction), moves)
    await respond(interaction, work, "sitting")


async def submit_board(interaction: Interaction, board: Board, answer: str) -> None:
    work = _submit(interaction, *views.round_of(board), board.puzzle, answer, board.moves)
    await respond(interaction, work, "sitting")


async def open_rounds(interaction: Interaction) -> list[Answerable]:
    """A miss that keeps the rules of this channel's round is for that, whatever it is nearer to."""
    every, now = _races(interaction).in_server(interaction.guild_id), interaction.created_at
    races = [each for each in every if timeline.takes_answers(each, each.number, now)]
    here = next((each for each in races if each.channel_id == interaction.channel_id), None)

    async def hand_in(race: Race, judged: Judged) -> Reply:
        verdict = judged.verdict
        if here and here is not race and not verdict.correct:
            own = await router.verdict(interaction, rules.puzzle_of(here), judged.text)
            race, verdict = (here, own) if own.expression else (race, verdict)
        return await _enter(interaction, race, race.number, verdict, judged.text)

    return [
        Answerable(rules.puzzle_of(each), partial(hand_in, each), rules.is_sealed(each))
        for each in sorted(races, key=lambda each: each is not here)
    ]


async def closed_rounds(interaction: Interaction) -> list[Answerable]:
    rounds = _races(interaction).rounds_in(interaction.guild_id)[:LATE_ROUNDS]
    return [router.late(rules.puzzle_of(each)) for each in rounds]


def running(interaction: Interaction, race_id: str) -> Race:
    if race := _races(interaction).find(interaction.guild_id, int(race_id)):
        return race
    raise RaceOverError


async def _submit(
    interaction: Interaction,
    race_id: int,
    number: int,
    puzzle: Puzzle | None,
    text: str,
    moves: str,
) -> Reply:
    """With no puzzle, the round ended before this process began."""
    race = _races(interaction).find(interaction.guild_id, race_id)

    async def hand_in(judged: Judged) -> Reply:
        if race is None:
            return views.too_late(None, number, judged.verdict)
        return await _enter(interaction, race, number, judged.verdict, text, moves)

    if puzzle is None:
        return views.too_late(race, number)
    return await router.submit(interaction, [Answerable(puzzle, hand_in)], text)


async def _enter(
    interaction: Interaction, seen: Race, number: int, verdict: Verdict, text: str, moves: str = ""
) -> Reply:
    races, user_id = _races(interaction), interaction.user.id
    try:
        result = await races.enter(seen, number, user_id, interaction.id, verdict)
    except RaceOverError:
        return views.too_late(None, number, verdict)
    review = None
    if result.ruling == "entered" and verdict.correct:
        review = await reviews.review(interaction, rules.puzzle_of(result.race), verdict)
    return views.feedback(result, verdict, text, moves, review)


def _races(interaction: Interaction) -> Races:
    return services(interaction).one(Races)
