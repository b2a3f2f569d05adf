"""Decides which puzzle a typed answer is for, and hands it in to that puzzle's game."""

from collections.abc import Sequence

from bot.commands.game import Answerable, Interaction, context, services
from bot.games import judging, spoilers
from bot.games.errors import RefusedError
from bot.games.judging import Judged
from bot.views import verdicts
from bot.views.reply import Reply
from bot.views.words import translated
from solver import Puzzle, Verdict

Routed = list[tuple[Answerable, Judged]]


async def route(interaction: Interaction, text: str) -> Routed:
    """Every open puzzle that it solves; else one just closed that it solves; else the closest."""
    found = await among(interaction, await _open(interaction), text)
    if any(map(_is_right, found)):
        return found
    games = context(interaction).games
    closed = [each for game in games for each in await game.just_closed(interaction)]
    return await right_among(interaction, closed, text) or found


async def submit(
    interaction: Interaction, own: Sequence[Answerable], text: str, meant: int | None = None
) -> Reply:
    """An answer from a game's own board or form, which counts elsewhere too if it is right."""
    routed, known = await among(interaction, own, text, meant), [each.puzzle for each in own]
    solved = [each.puzzle for each, judged in routed if judged.verdict.correct]
    elsewhere = (each for each in _in_play(interaction) if each not in known)
    if any(_may_solve_both(one, other) for other in elsewhere for one in solved):
        others = [each for each in await _open(interaction) if each.puzzle not in known]
        routed += [each for each in await among(interaction, others, text) if _is_right(each)]
    return await hand_in(routed)


async def may_count(interaction: Interaction, text: str) -> bool:
    """Whether the text keeps the rules of anything in play. This needs no database."""
    workers = services(interaction).workers
    return await workers.chore(judging.keeps_any_rules, _in_play(interaction), text)


async def attempts(interaction: Interaction, text: str) -> Routed:
    """Like `route`, for a text that may be no answer at all."""
    # Where numbers may be left out, many a sum keeps the rules.
    return [
        (each, judged)
        for each, judged in await route(interaction, text)
        if judged.verdict.correct
        or (judged.verdict.expression and (each.closest_wins or not each.puzzle.rules.subset))
    ]


async def among(
    interaction: Interaction, choices: Sequence[Answerable], text: str, meant: int | None = None
) -> Routed:
    found = await _judge(interaction, [each.puzzle for each in choices], text, meant)
    return [(choices[judged.place], judged) for judged in found]


async def right_among(interaction: Interaction, choices: Sequence[Answerable], text: str) -> Routed:
    """The first that it solves, if any."""
    return [each for each in await among(interaction, choices, text) if _is_right(each)][:1]


async def verdict(interaction: Interaction, puzzle: Puzzle, text: str) -> Verdict:
    """For a board or a form, which has only one puzzle."""
    [judged] = await _judge(interaction, [puzzle], text, None)
    return judged.verdict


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


async def _open(interaction: Interaction) -> list[Answerable]:
    return [each for game in context(interaction).games for each in await game.open(interaction)]


def _in_play(interaction: Interaction) -> list[Puzzle]:
    return context(interaction).gate.puzzles(interaction.guild_id)


def _may_solve_both(one: Puzzle, other: Puzzle) -> bool:
    return one.target == other.target and spoilers.gives_away(one.numbers, other)


def _is_right(pair: tuple[Answerable, Judged]) -> bool:
    return pair[1].verdict.correct


async def _judge(
    interaction: Interaction, puzzles: Sequence[Puzzle], text: str, meant: int | None
) -> list[Judged]:
    if plain := judging.plainly_right(puzzles, text):
        return [plain]
    workers = services(interaction).workers
    return await workers.chore(judging.judge, puzzles, text, meant) if puzzles else []
