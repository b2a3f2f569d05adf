"""/challenge, and the buttons of a member's challenge."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.commands import options
from bot.commands.places import in_servers, moderates, must_write, postable_channel
from bot.commands.responding import Interaction, ask, respond, typed
from bot.crowd import budgets
from bot.games import spoilers
from bot.games.challenge.proving import prove
from bot.games.challenge.service import Hunt
from bot.games.errors import RefusedError
from bot.games.judging import Judged, is_meant, judge
from bot.views import challenge as views
from bot.views import verdicts
from bot.views.board import Board
from bot.views.reply import Reply
from solver import Puzzle
from solver.phrases import N_, Phrase


@in_servers
@app_commands.command(description=N_("Post a puzzle of your own for this server to solve"))
@app_commands.describe(
    puzzle=N_("The numbers, such as 3 3 8 8, or with a target: 1 2 3 4 5 = 100"),
    hours=N_("How long it stays open (default: 24)"),
)
@options.puzzle_options
async def challenge(
    interaction: Interaction,
    puzzle: options.PuzzleText,
    hours: Range[int, 1, 168] = 24,
    **rules: Any,
) -> None:
    bot, user_id = interaction.client, interaction.user.id
    parsed = Puzzle.parse(puzzle, **options.given(rules))

    async def work() -> Reply:
        channel = await postable_channel(interaction)
        must_write(interaction)
        await bot.challenges.admit(channel.guild.id, user_id)
        playing = spoilers.same_task(bot.in_play(channel.guild.id), parsed)
        if playing and playing.game != "personal":
            return views.in_play()
        proof = await bot.services.workers.run(user_id, parsed.quick, prove, parsed)
        if not proof.solutions:
            return views.refused(parsed, proof)
        bot.budgets.charge(budgets.CHALLENGES, channel.guild.id)
        ids = interaction.id, channel.guild.id, channel.id, user_id
        bot.challenge_posts.serve_soon(await bot.challenges.pose(ids, parsed, proof, hours))
        return views.posed()

    await respond(interaction, work())


async def play(interaction: Interaction, challenge_id: str) -> None:
    async def work() -> Reply:
        hunt, game = _hunt(interaction, challenge_id), interaction.client.challenges
        return views.sitting(await game.progress(hunt, interaction.user.id))

    await respond(interaction, work(), "sitting")


async def open_form(interaction: Interaction, challenge_id: str) -> None:
    hunt = _hunt(interaction, challenge_id)
    await ask(interaction, views.form(hunt, verdicts.typed_in(interaction.message)))


async def submit_form(interaction: Interaction, challenge_id: str) -> None:
    await _submit(interaction, challenge_id, typed(interaction))


async def board_answer(interaction: Interaction, board: Board, text: str) -> None:
    await _submit(interaction, board.reference, text)


async def board_form(interaction: Interaction, board: Board) -> None:
    await open_form(interaction, board.reference)


async def try_answer(interaction: Interaction, text: str) -> Reply | None:
    """For /answer. None unless the text is meant for a challenge that is open here."""
    for hunt in interaction.client.challenges.open_in(interaction.guild_id):
        judged = await judge([hunt.hand], text, 0)
        if is_meant(judged.verdict, hunt.hand.puzzle):
            return await _verdict(interaction, hunt, judged, text)
    return None


async def ask_to_end(interaction: Interaction, challenge_id: str) -> None:
    hunt = _hunt(interaction, challenge_id)
    _must_be_in_charge(interaction, hunt)
    await respond(interaction, lambda: views.ask_to_end(hunt))


async def end(interaction: Interaction, challenge_id: str) -> None:
    bot, hunt = interaction.client, _hunt(interaction, challenge_id)
    _must_be_in_charge(interaction, hunt)

    async def work() -> Reply:
        await bot.challenges.end(hunt.challenge)
        bot.challenge_posts.serve_soon(hunt.challenge)
        return views.ending()

    await respond(interaction, work(), "sitting")


async def explain(interaction: Interaction, *_reveal: str) -> None:
    await respond(interaction, views.how_to_pose)


async def _submit(interaction: Interaction, challenge_id: str, text: str) -> None:
    async def work() -> Reply:
        hunt = _hunt(interaction, challenge_id)
        return await _verdict(interaction, hunt, await judge([hunt.hand], text, 0), text)

    await respond(interaction, work(), "sitting")


async def _verdict(interaction: Interaction, hunt: Hunt, judged: Judged, text: str) -> Reply:
    if not judged.verdict.correct:
        return views.wrong(hunt, judged, text)
    own, earlier = await interaction.client.challenges.submit(hunt, interaction.user.id, judged)
    return views.outcome(own, judged, earlier)


def _hunt(interaction: Interaction, challenge_id: str) -> Hunt:
    return interaction.client.challenges.get(interaction.guild_id, int(challenge_id))


def _must_be_in_charge(interaction: Interaction, hunt: Hunt) -> None:
    if not (moderates(interaction) or interaction.user.id == hunt.challenge.starter_id):
        raise RefusedError(Phrase("Only its poser or a moderator can end a challenge."))
