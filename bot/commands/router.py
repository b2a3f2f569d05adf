"""Decides which puzzle a typed answer is for, and hands it in to that puzzle's game."""

from collections.abc import Sequence

from bot.commands.game import Answerable, Interaction, context, services
from bot.games import judging
from bot.games.errors import RefusedError
from bot.games.judging import Judged
from bot.views import verdicts
from bot.views.reply import Reply
from bot.views.words import translated
from solver import Puzzle, Verdict

Routed = list[tuple[Answerable, Judged]]


async def route(interaction: Interaction, text: str) -> Routed:
    """Every open puzzle that it solves; else one just closed that it solves; else the closest."""
    games = context(interaction).games
    open_now = [each for game in games for each in await game.open(interaction)]
    found = await among(interaction, open_now, text)
    if any(judged.verdict.correct for _, judged in found):
        return found
    closed = [each for game in games for each in await game.just_closed(interaction)]
    return await right_among(interaction, closed, text) or found


async def attempts(interaction: Interaction, text: str) -> Routed:
    """The same for a text that may be no answer at all. Most of those never reach the database."""
    playing = [each.puzzle for each in context(interaction).gate.in_play(interaction.guild_id)]
    if not await services(interaction).workers.chore(judging.keeps_any_rules, playing, text):
        return []
    # Where numbers may be left out, many a sum keeps the rules.
    return [
        (each, judged)
        for each, judged in await route(interaction, text)
        if scores(each, judged) or (judged.verdict.expression and not each.puzzle.rules.subset)
    ]


async def among(
    interaction: Interaction, choices: Sequence[Answerable], text: str, meant: int | None = None
) -> Routed:
    found = await _judge(interaction, [each.puzzle for each in choices], text, meant)
    return [(choices[judged.place], judged) for judged in found]


async def right_among(interaction: Interaction, choices: Sequence[Answerable], text: str) -> Routed:
    """The first that it solves, if any."""
    return [each for each in await among(interaction, choices, text) if each[1].verdict.correct][:1]


async def verdict(interaction: Interaction, puzzle: Puzzle, text: str) -> Verdict:
    """For a board or a form, which has only one puzzle."""
    [judged] = await _judge(interaction, [puzzle], text, None)
    return judged.verdict


def scores(answerable: Answerable, judged: Judged) -> bool:
    return judged.verdict.correct or bool(answerable.closest_wins and judged.verdict.expression)


async def hand_in(routed: Routed) -> Reply:
    replies = []
    for answerable, judged in routed:
        try:
            replies.append(await answerable.hand_in(judged))
        except RefusedError as error:
            if len(routed) == 1:
                raise
            replies.append(Reply(translated(error.phrase)))
    return verdicts.together(replies, others=any(judged.others for _, judged in routed))


def late(puzzle: Puzzle) -> Answerable:
    """For a game that has nothing of its own to say about a puzzle that has closed."""

    async def too_late(judged: Judged) -> Reply:
        return verdicts.late(judged.verdict)

    return Answerable(puzzle, too_late)


async def _judge(
    interaction: Interaction, puzzles: Sequence[Puzzle], text: str, meant: int | None
) -> list[Judged]:
    if plain := judging.plainly_right(puzzles, text):
        return [plain]
    workers = services(interaction).workers
    return await workers.chore(judging.judge, puzzles, text, meant) if puzzles else []
