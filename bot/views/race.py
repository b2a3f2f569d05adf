"""A race's opening and its rounds. See also `race_results`, and `racer` for a private board."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.games.race import rules
from bot.games.race.service import Scoreboard
from bot.store.races import Race
from bot.views import solutions
from bot.views.board import goal
from bot.views.hands import LEVELS
from bot.views.pictures import picture
from bot.views.reply import Button, Reply, action, lines
from bot.views.words import _, mentions, moment, ngettext, points
from solver import Puzzle
from solver.dealing import DIFFICULTIES


def opening(race: Race) -> Reply:
    heading = ngettext(
        "🏁 {game}: a race of {n} round",
        "🏁 {game}: a race of {n} rounds",
        race.rounds,
        game=solutions.game_name(race.game),
    )
    small_print = f"-# {solutions.rules(rules.puzzle_of(race))}"
    text = lines(f"### {heading}", " · ".join(_settings(race)), small_print, *_scoring(race))
    if race.phase == "finishing":
        return Reply(text)
    join = Button(_("Join"), board_action(race, 1), ButtonStyle.primary)
    start = _("⏳ Start: {when}", when=moment(race.due_at))
    return Reply(text, lines(_("Anyone can join, in any round."), start), [join, _stop(race)])


async def asked(scoreboard: Scoreboard) -> Reply:
    race, puzzle = scoreboard.race, rules.puzzle_of(scoreboard.race)
    right = [] if rules.is_sealed(race) else rules.ranked(scoreboard.entries, race.number)
    first = _("⚡ {player} has it!", player=mentions([right[0].user_id])) if right else ""
    buttons = [
        Button(_("Play"), board_action(race, race.number), ButtonStyle.primary),
        Button(_("Type it"), form_action(race, race.number)),
        _stop(race),
    ]
    return Reply(
        lines(f"### {round_name(race)}", goal(puzzle), unusual_rules(puzzle)),
        await picture(tuple(map(int, puzzle.numbers))),
        lines(first, time_left(race)),
        buttons,
    )


def closed(race: Race) -> Reply:
    """What is left of a round's message once its result stands below it."""
    return Reply(f"-# {round_name(race)} · {race.puzzle}")


def stopped(user_id: int) -> Reply:
    return Reply(_("{player} stopped the race.", player=mentions([user_id])))


def withheld() -> Reply:
    return Reply(_("That puzzle is being raced here right now. Ask me again after the round."))


def wins(count: int) -> Reply:
    return Reply(_("🏁 Races won: {count}", count=count))


def board_action(race: Race, number: int) -> str:
    """Opens the board of that round, or of the open round if that is a later one."""
    return action("race.board", race.race_id, number)


def form_action(race: Race, number: int) -> str:
    return action("race.form", race.race_id, number)


def round_name(race: Race) -> str:
    return _("Round {number} of {rounds}", number=race.number, rounds=race.rounds)


def time_left(race: Race) -> str:
    return _("⏳ Time is up {when}.", when=moment(race.closes_at)) if race.closes_at else ""


def unusual_rules(puzzle: Puzzle) -> str:
    """In small print, for those who join without having read the opening."""
    return f"-# {solutions.rules(puzzle)}" if puzzle.options else ""


def _settings(race: Race) -> Iterator[str]:
    wish = rules.wish_of(race)
    if wish.target is not None:
        yield _("Make **{target}**", target=wish.target)
    if wish.cards:
        yield _("{count} cards", count=wish.cards)
    if wish.numbers:
        yield _("Numbers: {numbers}", numbers=wish.numbers)
    if wish.large is not None:
        yield _("Large tiles: {count}", count=wish.large)
    if wish.difficulty:
        yield _(LEVELS[DIFFICULTIES.index(wish.difficulty)])
    yield _("{seconds} seconds a round", seconds=race.seconds)


def _scoring(race: Race) -> Iterator[str]:
    if rules.is_sealed(race):
        yield _("Answers are sealed until time is up. The closest scores:")
        for reach, award in rules.POINTS_BY_DISTANCE.items():
            within = _("within {distance}", distance=reach) if reach else _("exact")
            yield f"- {within}: {points(award)}"
    else:
        if rules.has_chase(race):
            seconds = rules.CHASE.seconds
            yield _("The first right answer leaves the rest {seconds} seconds.", seconds=seconds)
        else:
            yield _("Everybody has the full time, even after the first right answer.")
        orders = _("first"), _("second"), _("every other")
        for order, award in zip(orders, rules.POINTS_BY_ORDER, strict=True):
            yield f"- {order}: {points(award)}"


def _stop(race: Race) -> Button:
    return Button(_("Stop"), action("race.stop", race.race_id))
