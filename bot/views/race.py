"""A race's public messages, and its refusals. A racer's own message is in `racer`."""

import asyncio
from collections.abc import Iterator

from discord import ButtonStyle

from bot.games import spoilers
from bot.games.race import rules
from bot.games.race.dealing import BETWEEN_STEPS
from bot.games.race.service import Scoreboard
from bot.store.races import Entry, Race
from bot.store.records import Place
from bot.views.board import goal
from bot.views.pictures import picture
from bot.views.places import place_line
from bot.views.reply import Button, Divider, Panel, Reply, action, lines
from bot.views.solutions import game_name
from bot.views.words import _, mentions, moment, ngettext, points

ANSWERS_SHOWN = 10
LEADERS = 3  # places shown between rounds


def opening(race: Race) -> Reply:
    heading = ngettext(
        "🏁 {game}: a race of {n} round",
        "🏁 {game}: a race of {n} rounds",
        race.rounds,
        game=game_name(race.game),
    )
    numbers = _("The cards are from {numbers}.", numbers=race.numbers) if race.numbers else ""
    text = lines(f"### {heading}", *_scoring(race), numbers)
    if race.phase == "finishing":
        return Reply(text)
    join = Button(_("Join"), board_action(race, 1), ButtonStyle.primary)
    start = _("⏳ Start: {when}", when=moment(race.due_at))
    return Reply(text, lines(_("Anyone can join, in any round."), start), [join, _stop(race)])


async def announcement(scoreboard: Scoreboard) -> tuple[Reply, str]:
    """The message that the race's phase owes, and the id of a button that tells it from others."""
    race = scoreboard.race
    if race.phase == "asking":
        return await asked(scoreboard), form_action(race, race.number)
    reply = _result(scoreboard) if race.phase == "telling" else _final(scoreboard)
    return Reply(reply, shows=await asyncio.to_thread(_shows, scoreboard)), reply.actions()[0]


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
        lines(f"### {round_name(race)}", goal(puzzle)),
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


def only_for_countdown() -> Reply:
    return Reply(_("Only Countdown has large tiles. Choose that game, or leave `large` out."))


def board_action(race: Race, number: int) -> str:
    """Opens the board of that round, or of the open round if that is a later one."""
    return action("race.board", race.race_id, number)


def form_action(race: Race, number: int) -> str:
    return action("race.form", race.race_id, number)


def round_name(race: Race) -> str:
    return _("Round {number} of {rounds}", number=race.number, rounds=race.rounds)


def time_left(race: Race) -> str:
    return _("⏳ Time is up {when}.", when=moment(race.closes_at)) if race.closes_at else ""


def time_taken(entry: Entry) -> str:
    return _("{seconds} s", seconds=f"{entry.milliseconds / 1000:.1f}")


def how_close(entry: Entry) -> str:
    return _("{distance} away", distance=entry.distance) if entry.distance else _("exact")


def _scoring(race: Race) -> Iterator[str]:
    if rules.is_sealed(race):
        yield _("Answers are sealed until time is up. The closest scores:")
        for reach, award in rules.POINTS_BY_DISTANCE.items():
            within = _("within {distance}", distance=reach) if reach else _("exact")
            yield f"- {within}: {points(award)}"
    else:
        seconds = rules.CHASE.seconds
        yield _("The first right answer leaves the rest {seconds} seconds.", seconds=seconds)
        orders = _("first"), _("second"), _("every other")
        for order, award in zip(orders, rules.POINTS_BY_ORDER, strict=True):
            yield f"- {order}: {points(award)}"


def _result(scoreboard: Scoreboard) -> Reply:
    race = scoreboard.race
    leaders = [each for each in rules.standings(race, scoreboard.entries)[:LEADERS] if each.points]
    so_far = lines("**" + _("So far") + "**", *map(_place, leaders)) if leaders else ""
    onward = Button(_("Next round"), board_action(race, race.number + 1))
    return Reply(Panel(*_reveal(scoreboard), Divider() if so_far else None, so_far), [onward])


def _final(scoreboard: Scoreboard) -> Reply:
    """With the last round's result, unless that has been told."""
    race, entries = scoreboard.race, scoreboard.entries
    if race.stopped:
        ending = _("The race was stopped, so nobody wins it.")
    elif race.number < race.rounds and rules.deserted(race, entries):
        ending = _("Nobody answered for two rounds, so I stopped.")
    elif winners := rules.winners(race, entries):
        ending = ngettext(
            "🏆 {players} wins!", "🏆 {players} win!", len(winners), players=mentions(winners)
        )
    else:
        ending = ""
    places = list(map(_place, rules.standings(race, entries))) or [_("Nobody took part.")]
    settings = race.game, race.rounds, race.seconds, race.large, race.numbers or ""
    again = Button(_("Rematch"), action("race.again", *settings, race.race_id), ButtonStyle.primary)
    return Reply(
        Panel(*_reveal(scoreboard)) if race.message_id else None,
        Panel(lines("### " + _("🏁 Final standings"), *places), ending),
        [again],
    )


def _reveal(scoreboard: Scoreboard) -> Iterator[str]:
    race, entries = scoreboard.race, scoreboard.entries
    heading = _("Result of round {number}", number=race.number)
    yield lines(f"### {heading}", goal(rules.puzzle_of(race)))
    ranked, scores = rules.ranked(entries, race.number), rules.scores(race, entries, race.number)
    for entry in ranked[:ANSWERS_SHOWN]:
        figure = how_close(entry) if rules.is_sealed(race) else time_taken(entry)
        gain = f" · **+{scores[entry.user_id]}**" if entry.user_id in scores else ""
        yield lines(f"{mentions([entry.user_id])} · {figure}{gain}", f"-# {entry.expression}")
    if rest := ranked[ANSWERS_SHOWN:]:
        yield ngettext("…and {n} more answer", "…and {n} more answers", len(rest))
    if rules.cut_short(race):
        yield _("This round was not finished, so it gives no points.")
    elif not ranked:
        yield _("Nobody got it.")
    if not ranked or rules.is_sealed(race):
        title = _("Best possible") if rules.is_sealed(race) else _("One solution")
        yield lines(f"**{title}**", *race.best.split(BETWEEN_STEPS))


def _place(place: Place) -> str:
    """No medal is given for no points."""
    return place_line(place) if place.points else f"{mentions(place.user_ids)} · {points(0)}"


def _shows(scoreboard: Scoreboard) -> dict[str, spoilers.Shown]:
    race = scoreboard.race
    entries = rules.ranked(scoreboard.entries, race.number)[:ANSWERS_SHOWN]
    texts = [*(each.expression for each in entries), race.best.replace(BETWEEN_STEPS, "\n")]
    return {each: spoilers.read(rules.puzzle_of(race), each) for each in texts if each}


def _stop(race: Race) -> Button:
    return Button(_("Stop"), action("race.stop", race.race_id))
