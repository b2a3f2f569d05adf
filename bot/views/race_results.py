"""A round's result, and a race's final standings. Reading their answers is work for a thread."""

from dataclasses import replace

from discord import ButtonStyle

from bot.games import spoilers
from bot.games.race import rules
from bot.games.race.service import Scoreboard
from bot.store.races import Entry, Race
from bot.store.records import Place
from bot.views import coach
from bot.views.board import goal
from bot.views.places import place_line
from bot.views.race import board_action
from bot.views.reply import Button, Divider, Panel, Reply, action, lines
from bot.views.solutions import written
from bot.views.words import _, mentions, ngettext, points
from solver import check, explain

ANSWERS_SHOWN = 10
LEADERS = 3  # places shown between rounds


def result(scoreboard: Scoreboard) -> Reply:
    race, told = scoreboard.race, _reveal(scoreboard)
    leaders = [each for each in rules.standings(race, scoreboard.entries)[:LEADERS] if each.points]
    so_far = lines("**" + _("So far") + "**", *map(_place, leaders)) if leaders else ""
    onward = Button(_("Next round"), board_action(race, race.number + 1))
    panel = Panel(*told.blocks, Divider() if so_far else None, so_far)
    return Reply(panel, [onward], shows=told.shows)


def final(scoreboard: Scoreboard) -> Reply:
    """With the last round's result, unless that has been told."""
    race, entries = scoreboard.race, scoreboard.entries
    if race.stopped:
        ending = _("The race was stopped, so nobody wins it.")
    elif race.number < race.rounds and rules.deserted(race, entries):
        ending = _("Nobody answered for two rounds, so I stopped.")
    elif race.number < race.rounds:
        ending = _("Sorry, I could not deal the next hand, so the race ends here.")
    elif winners := rules.winners(race, entries):
        ending = ngettext(
            "🏆 {players} wins!", "🏆 {players} win!", len(winners), players=mentions(winners)
        )
    else:
        ending = ""
    places = list(map(_place, rules.standings(race, entries))) or [_("Nobody took part.")]
    settings = race.game, race.rounds, race.seconds, int(race.full_time), rules.wish_of(race).code
    again = action("race.rematch", *settings, race.race_id)  # which no other message has
    told = _reveal(scoreboard) if race.message_id else Reply()
    return Reply(
        Panel(*told.blocks) if told.blocks else None,
        Panel(lines("### " + _("🏁 Final standings"), *places), ending),
        [Button(_("Rematch"), again, ButtonStyle.primary)],
        shows=told.shows,
    )


def time_taken(entry: Entry) -> str:
    return _("{seconds} s", seconds=f"{entry.milliseconds / 1000:.1f}")


def how_close(distance: int | None) -> str:
    return _("{distance} away", distance=distance) if distance else _("exact")


def _reveal(scoreboard: Scoreboard) -> Reply:
    race, entries, puzzle = scoreboard.race, scoreboard.entries, rules.puzzle_of(scoreboard.race)
    ranked, scores = rules.ranked(entries, race.number), rules.scores(race, entries, race.number)
    texts = [lines("### " + _("Result of round {number}", number=race.number), goal(puzzle))]
    shows = {}
    for entry in ranked[:ANSWERS_SHOWN]:
        figure = how_close(entry.distance) if rules.is_sealed(race) else time_taken(entry)
        gain = f" · **+{scores[entry.user_id]}**" if entry.user_id in scores else ""
        texts.append(f"{mentions([entry.user_id])} · {figure}{gain}\n-# {entry.expression}")
        shows[entry.expression] = spoilers.read(puzzle, entry.expression)
    if rest := ranked[ANSWERS_SHOWN:]:
        texts.append(ngettext("…and {n} more answer", "…and {n} more answers", len(rest)))
    if rules.cut_short(race):
        texts.append(_("This round was not finished, so it gives no points."))
    elif not ranked:
        texts.append(_("Nobody got it."))
    return Reply(*texts, _best(race) if rules.is_sealed(race) or not ranked else None, shows=shows)


def _best(race: Race) -> Reply | None:
    """Its steps and its idea are one text, so that the spoiler guard holds back all or none."""
    puzzle = rules.puzzle_of(race)
    if (best := check(puzzle, race.best).expression) is None:
        return None
    title = "**" + _("One solution") + "**"
    if rules.is_sealed(race):
        title = (
            "**" + _("Best possible") + "** · " + how_close(int(abs(best.value - puzzle.target)))
        )
    idea = coach.idea(explain(replace(puzzle, target=best.value), best))
    text = lines(written(best, puzzle), idea)
    return Reply(lines(title, text), shows={text: best})


def _place(place: Place) -> str:
    """No medal is given for no points."""
    return place_line(place) if place.points else f"{mentions(place.user_ids)} · {points(0)}"
