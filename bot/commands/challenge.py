"""/challenge, and the buttons of a member's challenge."""

from typing import Any

from discord import app_commands
from discord.app_commands import Range

from bot.commands import options, reviews, router, solve
from bot.commands.game import Answerable, Game, Host, Interaction, context, services
from bot.commands.places import in_servers, moderates, must_write, postable_channel
from bot.commands.responding import ask, respond, typed
from bot.crowd import budgets
from bot.delivery.challenge_posts import ChallengePosts
from bot.delivery.gate import InPlay
from bot.games.challenge.proving import prove
from bot.games.challenge.service import IN_PLAY, Challenges, Hunt
from bot.games.errors import RefusedError
from bot.games.judging import Judged
from bot.services import Services
from bot.views import challenge as views
from bot.views import verdicts
from bot.views.board import Board
from bot.views.reply import Reply
from solver import Puzzle
from solver.phrases import N_, Phrase


@in_servers
@app_commands.command(description=N_("Post a puzzle of your own for this server to solve"))
@app_commands.describe(
    puzzle=N_("Such as 3 3 8 8, or 1 2 3 = 7"),
    hours=N_("How long it stays open (default: 24)"),
)
@options.puzzle_options
async def challenge(
    interaction: Interaction,
    puzzle: options.PuzzleText,
    hours: Range[int, 1, 168] = 24,
    **rules: Any,
) -> None:
    bot, user_id = context(interaction), interaction.user.id
    parsed = Puzzle.parse(puzzle, **options.given(rules))

    async def work() -> Reply:
        channel = await postable_channel(interaction, files=False)
        must_write(interaction)
        await _challenges(interaction).admit(channel.guild.id, user_id, parsed)
        if solve.withheld(interaction, parsed):
            raise RefusedError(IN_PLAY)
        proof = await bot.services.workers.run(user_id, parsed.quick, prove, parsed)
        if not proof.solutions:
            return views.refused(parsed, proof)
        bot.budgets.charge(budgets.CHALLENGES, channel.guild.id)
        ids = interaction.id, channel.guild.id, channel.id, user_id
        await _challenges(interaction).pose(ids, parsed, proof, hours)
        bot.scheduler.ask(ChallengePosts)
        return views.posed()

    await respond(interaction, work())


async def play(interaction: Interaction, challenge_id: str) -> None:
    async def work() -> Reply:
        hunt, game = _hunt(interaction, challenge_id), _challenges(interaction)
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


async def ask_to_end(interaction: Interaction, challenge_id: str) -> None:
    hunt = _hunt(interaction, challenge_id)
    _must_be_in_charge(interaction, hunt)
    await respond(interaction, lambda: views.ask_to_end(hunt))


async def end(interaction: Interaction, challenge_id: str) -> None:
    hunt = _hunt(interaction, challenge_id)
    _must_be_in_charge(interaction, hunt)

    async def work() -> Reply:
        await _challenges(interaction).end(hunt.challenge)
        context(interaction).scheduler.ask(ChallengePosts)
        return views.ending()

    await respond(interaction, work(), "sitting")


async def explain(interaction: Interaction, *_reveal: str) -> None:
    await respond(interaction, views.how_to_pose)


async def _submit(interaction: Interaction, challenge_id: str, text: str) -> None:
    async def work() -> Reply:
        try:
            hunt = _hunt(interaction, challenge_id)
        except RefusedError:
            if late := await router.right_among(interaction, await _just_closed(interaction), text):
                return await router.hand_in(late)
            raise
        return await router.submit(interaction, [_answerable(interaction, hunt)], text)

    await respond(interaction, work(), "sitting")


def _answerable(interaction: Interaction, hunt: Hunt) -> Answerable:
    async def hand_in(judged: Judged) -> Reply:
        if not judged.verdict.correct:
            return views.wrong(hunt, judged)
        own, earlier = await _challenges(interaction).submit(hunt, interaction.user.id, judged)
        review = await reviews.review(interaction, hunt.puzzle, judged.verdict)
        return views.counted(own, judged, review, earlier)

    return Answerable(hunt.puzzle, hand_in)


async def _open(interaction: Interaction) -> list[Answerable]:
    hunts = _challenges(interaction).open_in(interaction.guild_id)
    return [_answerable(interaction, hunt) for hunt in hunts]


async def _just_closed(interaction: Interaction) -> list[Answerable]:
    hunts = _challenges(interaction).closed_in(interaction.guild_id)
    return [router.late(hunt.puzzle) for hunt in hunts]


def _in_play(services: Services, guild_id: int | None) -> list[InPlay]:
    why = N_("Only you can see this, because it could give away an open challenge.")
    hunts = services.one(Challenges).open_in(guild_id)
    return [InPlay(hunt.puzzle, why, views.withheld) for hunt in hunts]


def _challenges(interaction: Interaction) -> Challenges:
    return services(interaction).one(Challenges)


def _hunt(interaction: Interaction, challenge_id: str) -> Hunt:
    return _challenges(interaction).get(interaction.guild_id, int(challenge_id))


def _must_be_in_charge(interaction: Interaction, hunt: Hunt) -> None:
    if not (moderates(interaction) or interaction.user.id == hunt.challenge.starter_id):
        raise RefusedError(Phrase("Only its poser or a moderator can end a challenge."))


GAME = Game(
    [challenge],
    N_("`/challenge` posts a puzzle of your own."),
    actions={
        "challenge.play": play,
        "challenge.form": open_form,
        "challenge.answer": submit_form,
        "challenge.end": ask_to_end,
        "challenge.end_now": end,
        "challenge.how": explain,
    },
    hosts={views.HOST: Host(board_answer, board_form)},
    posts=ChallengePosts,
    in_play=_in_play,
    open=_open,
    just_closed=_just_closed,
)
