"""/play, and the buttons of a practice puzzle, rated or not."""

from dataclasses import replace
from secrets import randbits
from typing import Any

from discord import app_commands

from bot.commands import options, rating, reviews, router, solve
from bot.commands.game import Game, Host, Interaction, context, services
from bot.commands.places import anywhere
from bot.commands.responding import ask, respond, typed
from bot.games import coaching, dealing, solving
from bot.games.daily.deals import Deals
from bot.games.dealing import Task, Wish
from bot.games.errors import RefusedError
from bot.games.rating.service import puzzle_in
from bot.views import layout, verdicts
from bot.views import practice as views
from bot.views.board import Board
from bot.views.practice import PLAIN, Practice
from bot.views.rating import away, dealt_again
from bot.views.reply import Reply
from solver import Puzzle
from solver.coach import FOUR_CARD_IDEAS, HINTS, IDEAS, Hints
from solver.dealing import DEALS, none_dealt
from solver.phrases import N_, Phrase

IDEA_CHOICES = [app_commands.Choice(name=str(IDEAS[idea]), value=idea) for idea in FOUR_CARD_IDEAS]


@anywhere
@app_commands.command(description=N_("A rated hand, or unrated with options"))
@app_commands.describe(game=N_("Which game (default: the 24 game)"), idea=N_("An idea to practise"))
@app_commands.choices(
    game=[choice for choice in options.GAME_CHOICES if choice.value in DEALS], idea=IDEA_CHOICES
)
@options.dealing_options
async def play(
    interaction: Interaction, game: str | None = None, idea: str | None = None, **wanted: Any
) -> None:
    if game or idea or options.given(wanted):
        wish = Wish.typed(game or "24", idea, **options.given(wanted))
        await respond(interaction, _deal(interaction, wish, wish.code))
    else:
        await respond(interaction, _deal_rated(interaction))


async def practise_idea(interaction: Interaction, idea: str) -> None:
    wish = Wish(idea=idea)
    await respond(interaction, _deal(interaction, wish, wish.code))


async def deal_next(interaction: Interaction, *state: str) -> None:
    last = _read_back(interaction, state)

    async def work() -> Reply:
        if not last.is_plain:
            return await _deal(interaction, last.wish, last.code, last.puzzle)
        return Reply(
            await rating.finish(interaction, last, solved=False), await _deal_rated(interaction)
        )

    await respond(interaction, work(), "sitting")


async def open_form(interaction: Interaction, *state: str) -> None:
    await _ask(interaction, _read_back(interaction, state))


async def type_it(interaction: Interaction, board: Board) -> None:
    await _ask(interaction, views.on_board(board))


async def submit_form(interaction: Interaction, *state: str) -> None:
    await _submit(interaction, _read_back(interaction, state), typed(interaction))


async def submit_board(interaction: Interaction, board: Board, answer: str) -> None:
    await _submit(interaction, views.on_board(board), answer)


async def take_hint(interaction: Interaction, count: str, *state: str) -> None:
    await _hint(interaction, replace(_read_back(interaction, state), hints=int(count) - 1))


async def hint_on_board(interaction: Interaction, board: Board) -> None:
    await _hint(interaction, views.on_board(board))


async def show_solutions(interaction: Interaction, *state: str) -> None:
    current = _read_back(interaction, state)
    puzzle, run = current.puzzle, services(interaction).workers.run

    async def work() -> Reply:
        found = await run(interaction.user.id, puzzle.quick, solving.search, puzzle, 0, True)
        advice = await _advice(interaction, current)
        # Should the loss not be stored, the hand comes again, and must not be a full win.
        counted = await rating.finish(interaction, replace(current, hints=HINTS), solved=False)
        return views.revealed(current.finished, found, advice, counted)

    if not await _is_withheld(interaction, puzzle):
        await respond(interaction, work(), "sitting")


async def more_solutions(interaction: Interaction, *state: str) -> None:
    await solve.show_page(interaction, _read_back(interaction, state).puzzle, 1, "private")


def barred(interaction: Interaction, *past: Puzzle) -> set[Task]:
    """What no private game may deal here."""
    playing = context(interaction).gate.puzzles(interaction.guild_id)
    return services(interaction).one(Deals).barred([*past, *playing])


async def _deal(interaction: Interaction, wish: Wish, code: str, *past: Puzzle) -> Reply:
    job = dealing.deal, wish, barred(interaction, *past), randbits(64), 1
    puzzles, in_time = await services(interaction).workers.run(
        interaction.user.id, wish.quick, *job
    )
    if puzzles:
        return views.playing(Practice(puzzles[0], code))
    if wish.idea:
        raise RefusedError(Phrase("I found no puzzle with that idea. Try it with fewer options."))
    raise RefusedError(none_dealt(proved=in_time))


async def _deal_rated(interaction: Interaction) -> Reply:
    hand = await rating.deal(interaction, barred(interaction), randbits(64))
    if hand is None:
        return Reply(away(), await _deal(interaction, Wish(), PLAIN))
    current = Practice(puzzle_in(hand), f"{PLAIN}{hand.rating}", hints=hand.hints)
    advice = await _advice(interaction, current) if hand.hints else None
    return Reply(dealt_again(hand), views.playing(current, advice))


async def _ask(interaction: Interaction, current: Practice) -> None:
    await ask(interaction, views.form(current, verdicts.typed_in(interaction.message)))


async def _submit(interaction: Interaction, current: Practice, text: str) -> None:
    async def work() -> Reply:
        if not (verdict := await router.verdict(interaction, current.puzzle, text)).correct:
            return views.wrong(current, layout.read(interaction.message), verdict, text)
        counted = await rating.finish(interaction, current, solved=True)
        review = await reviews.review(interaction, current.puzzle, verdict)
        return views.solved(current.finished, verdict, review, counted)

    await respond(interaction, work(), "sitting")


async def _hint(interaction: Interaction, current: Practice) -> None:
    """One more hint. After the last, they are all given again for the board as it stands."""

    async def work() -> Reply:
        hinted = replace(current, hints=min(current.hints + 1, HINTS))
        advice = await _advice(interaction, current)
        rating.note_hints(interaction, hinted)
        return views.playing(hinted, advice)

    if not await _is_withheld(interaction, current.puzzle):
        await respond(interaction, work(), "sitting")


async def _advice(interaction: Interaction, current: Practice) -> Hints:
    job = coaching.advise, current.puzzle, current.moves
    return await services(interaction).workers.run(interaction.user.id, current.puzzle.quick, *job)


async def _is_withheld(interaction: Interaction, puzzle: Puzzle) -> bool:
    """A puzzle from another day may have come into play since. The player is then told so."""
    if kept_back := solve.withheld(interaction, puzzle):
        await respond(interaction, lambda: kept_back[puzzle.target])
    return bool(kept_back)


def _read_back(interaction: Interaction, state: tuple[str, ...]) -> Practice:
    return views.read_back(layout.read(interaction.message), *state)


GAME = Game(
    [play],
    N_("`/play` deals a rated hand at your level."),
    actions={
        "play.form": open_form,
        "play.answer": submit_form,
        "play.hint": take_hint,
        "play.solutions": show_solutions,
        "play.next": deal_next,
        "play.more": more_solutions,
        "play.idea": practise_idea,
    },
    hosts={views.HOST: Host(submit_board, type_it, hint_on_board)},
    stats=rating.stats,
)
