"""A race's messages."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot.games.race import rules
from bot.games.race.service import Announcement
from bot.games.race.timeline import Result
from bot.store.races import Entry, Race
from bot.views.pictures import picture
from bot.views.practice import task
from bot.views.reply import Button, Form, Reply, action, lines
from bot.views.solutions import game_name
from bot.views.standings import place_line
from bot.views.verdicts import answer_button, retry, wrong
from bot.views.words import _, mentions, moment, ngettext, points
from solver.checking.verdicts import Verdict

SHOWN = 10  # answers in a reveal, and ranks in the standings
LONGEST_ANSWER = 100


def opening(race: Race) -> Reply:
    heading = ngettext(
        "🏁 {game}: a race of {n} round",
        "🏁 {game}: a race of {n} rounds",
        race.rounds,
        game=game_name(race.game),
    )
    if rules.FORMATS[race.game].sealed:
        rule = _("Answers are sealed. The closest scores 10 if exact, 7 within 5, 5 within 10.")
    else:
        rule = _("The first correct answer takes the round.")
    start = _(
        "Anyone can join with a round's **Answer** button. Start: {when}", when=moment(race.due_at)
    )
    return Reply(lines(f"### {heading}", rule, start), [_stop(race)])


async def message(news: Announcement) -> Reply:
    race = news.race
    if race.phase == "finishing":
        return _standings(news)
    puzzle = rules.puzzle_of(race)
    heading = lines(f"### {_round(race)}", task(puzzle))
    if race.phase == "telling":
        return Reply(lines(heading, *_reveal(news)))
    assert race.closes_at
    buttons = [answer_button(action("race.form", race.race_id, race.number)), _stop(race)]
    text = lines(heading, _("⏳ Time is up {when}.", when=moment(race.closes_at)))
    return Reply(text, await picture(tuple(map(int, puzzle.numbers))), buttons)


def form(race: Race, typed: str) -> Form:
    submit = action("race.answer", race.race_id, race.number)
    return Form(_round(race), submit, task(rules.puzzle_of(race)), typed)


def feedback(race: Race, result: Result, verdict: Verdict, text: str) -> Reply:
    again, entry = action("race.form", race.race_id, race.number), result.entry
    if result.kind == "late":
        return Reply(_("Too late: that round had ended."))
    if result.kind == "wrong":
        return wrong(verdict, text, again)
    if result.kind == "beaten":
        return Reply("✅ " + _("Correct, but somebody was quicker."))
    if not rules.FORMATS[race.game].sealed:
        return Reply("✅ " + _("Correct, in {time}!", time=_time(entry)))
    if result.kind == "no_better":
        kept = _("That is no closer, so your earlier answer stands: {answer}", answer=_shown(entry))
        return retry(kept, text, again if entry.distance else "")
    sealed = _("🔒 Sealed: {answer}", answer=_shown(entry))
    improve = Button(_("Improve"), again, ButtonStyle.primary)
    return Reply(sealed, [improve] if entry.distance else [])


def already_running(race: Race) -> Reply:
    return Reply(_("A race is already running in this channel. Join in!"), [_stop(race)])


def stopped(user_id: int) -> Reply:
    return Reply(_("{player} stopped the race.", player=mentions([user_id])))


def cannot_stop(running: bool) -> Reply:
    if running:
        return Reply(_("Only the race's starter or a moderator can stop it."))
    return Reply(_("That race is over. Start another with `/race`."))


def declined() -> Reply:
    return Reply(_("That puzzle is being raced here right now. Ask me again after the round."))


def wrong_way_in(text: str) -> Reply:
    return retry(_("That is not entered in the race. Use the round's **Answer** button."), text, "")


def only_for_countdown() -> Reply:
    return Reply(_("Only Countdown has large tiles. Choose that game, or leave `large` out."))


def _reveal(news: Announcement) -> Iterator[str]:
    race = news.race
    ranked = rules.ranked(news.entries, race.number)
    scored = rules.scores(race, ranked)
    if rules.FORMATS[race.game].sealed:
        for entry in ranked[:SHOWN]:
            gain = f" · **+{points(scored[entry.user_id])}**" if entry.user_id in scored else ""
            yield f"{mentions([entry.user_id])} {_shown(entry)}{gain}"
        if rest := ranked[SHOWN:]:
            yield ngettext("…and {n} more answer", "…and {n} more answers", len(rest))
        yield _("Best possible: {solution}", solution=race.best)
    elif ranked:
        winner, time = mentions([ranked[0].user_id]), _time(ranked[0])
        yield _(
            "🏆 {player} in {time}: {answer}", player=winner, time=time, answer=_shown(ranked[0])
        )
    else:
        yield _("Nobody got it. One solution: {solution}", solution=race.best)
    if race.number < race.rounds and (places := rules.standings(race, news.entries)):
        yield "-# " + "  ".join(map(place_line, places[:3]))


def _standings(news: Announcement) -> Reply:
    race = news.race
    places = [place_line(place) for place in rules.standings(race, news.entries)[:SHOWN]]
    idle = race.number < race.rounds and rules.deserted(race, news.entries)
    again = action("race.again", race.game, race.rounds, race.seconds, race.large)
    text = lines(
        "### " + _("🏁 Final standings"),
        _("Nobody answered for two rounds, so I stopped.") if idle else "",
        *(places or [_("Nobody scored.")]),
    )
    return Reply(text, [Button(_("Rematch"), again, ButtonStyle.primary)])


def _round(race: Race) -> str:
    return _("Round {number} of {rounds}", number=race.number, rounds=race.rounds)


def _shown(entry: Entry) -> str:
    text = entry.expression
    text = text if len(text) <= LONGEST_ANSWER else "…" + text[-LONGEST_ANSWER:]
    if not entry.distance:
        return text
    return _("{answer} ({distance} away)", answer=text, distance=entry.distance)


def _time(entry: Entry) -> str:
    return _("{seconds} s", seconds=f"{entry.milliseconds / 1000:.1f}")


def _stop(race: Race) -> Button:
    return Button(_("Stop"), action("race.stop", race.race_id))
