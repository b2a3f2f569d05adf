"""A player's sitting at a round: screens that replace each other in one private message."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.daily import scoring
from bot.games.daily.playing import Progress, Scored
from bot.games.exclusion import NOTICE
from bot.games.hands import Studied
from bot.games.judging import Judged
from bot.store.records import PERSONAL, Attempt, Round
from bot.views import board, coach, verdicts
from bot.views.board import Board
from bot.views.hands import MARKS, bonus_rule, hand_line, hand_name, level_name, play_label, title
from bot.views.reply import Beside, Button, Form, Panel, Reply, Upload, action, lines
from bot.views.standings import streak_line
from bot.views.words import _, mentions, moment, ngettext, points, translated
from solver.coach import Hints

HOST = "d"
OWN = "p"  # marks a round of the personal daily in an id


def round_id(round: Round) -> str:
    return f"{OWN if round.guild_id == PERSONAL else ''}{round.day}"


def overview(now: Progress, cards: Upload | None = None, note: str = "") -> Reply:
    """Every hand, with how the player stands."""
    here, when = round_id(now.round), moment(now.round.closes_at)
    hands = []
    for level, (attempt, hand) in enumerate(zip(now.attempts, now.hands, strict=True)):
        style = ButtonStyle.primary if level == _next_level(now) else ButtonStyle.secondary
        label = play_label(level) if now.open and _worth_playing(attempt, hand) else _("View")
        text = lines(hand_line(hand, level), f"-# {_state(attempt, hand, now.open)}")
        hands.append(Beside(text, Button(label, action("daily.play", here, level), style)))
    closing = _("Closes {when}.", when=when) if now.open else _("Closed {when}.", when=when)
    buttons = [Button(_("Type it"), action("daily.form", here))] if now.open else []
    return Reply(
        f"### {title(now.round.day)}",
        cards,
        *hands,
        lines(_tally(now), f"-# {closing}", note),
        buttons + _share(now) + ([] if now.open else [_today()]),
    )


def hand(now: Progress, level: int, hints: Hints, moves: str = "") -> Reply:
    """One hand on the board, or its solutions if it has nothing more to give."""
    attempt, hand = now.attempts[level], now.hands[level]
    if not _worth_playing(attempt, hand):
        return solutions(now, level, hints)
    hint = scoring.next_hint(attempt) if now.open else None
    reference = f"{round_id(now.round)}.{level}.{hint or 0}"
    taken = 0 if attempt.found else attempt.hints
    note = coach.on_course(hints) if taken else ""
    give_up = [] if hint else [_give_up(now.round, level)]
    return Reply(
        lines(
            f"### {hand_name(hand, level)}",
            bonus_rule(hand),
            f"-# {_stakes(now, level)}",
            coach.ladder(hints, taken),
        ),
        board.drawn(Board(HOST, reference, hand.puzzle, moves, hint=bool(hint or taken)), note),
        [_all_hands(now.round), *give_up],
    )


def solutions(now: Progress, level: int, hints: Hints) -> Reply:
    hand = now.hands[level]
    please = _("Please keep these to yourself until the round closes.") if now.open else ""
    heading = lines(f"### {hand_name(hand, level)}", board.goal(hand.puzzle))
    every = lines("**" + _("All solutions") + "**", *map(str, hand.solutions.values()))
    small_print = please and f"-# {please}"
    return Reply(heading, Panel(coach.lesson(hints)), every, small_print, _onward(now, level))


def form(
    round: Round, is_open: bool, hands: Sequence[Studied], level: int | None, typed: str
) -> Form:
    closed = "" if is_open else f"⚠️ {_closed(round)}"
    if level is None:
        shown = (lines(hand_line(each, n), bonus_rule(each)) for n, each in enumerate(hands))
        text = lines(closed, _("Make **24** from any one of these hands:"), *shown)
        return Form(title(round.day), action("daily.answer", round_id(round)), text, typed)
    puzzle, submit = hands[level].puzzle, action("daily.answer", round_id(round), level)
    text = lines(closed, board.goal(puzzle), bonus_rule(hands[level]))
    return Form(title(round.day), submit, text, typed, hands[level].kind or puzzle.game)


def wrong(round: Round, level: int | None, judged: Judged) -> Reply:
    again = action("daily.form", round_id(round), *([] if level is None else [level]))
    return verdicts.wrong(judged.verdict, judged.text, again, _all_hands(round))


def scored(result: Scored) -> Reply:
    now, level = result.progress, result.level
    attempt, hand = now.attempts[level], now.hands[level]
    right = f"✅ **{result.expression} = {hand.puzzle.target}**"
    if result.result == "closed":
        closed = _("Correct, but #{day} has closed, so no points.", day=now.round.day)
        return Reply(lines(right, closed), [_today()])
    if result.result == "gave_up":
        news = _("Correct, but you gave this hand up, so no points.")
    elif result.result == "scored":
        news = f"{level_name(level)} · **+{points(result.points)}**"
    else:
        news = verdicts.repeat(result.expression, result.earlier)
    return Reply(
        lines(right, news, coach.review(result.review), _found(attempt, hand), _tally(now)),
        _onward(now, level),
    )


def share(now: Progress, user_id: int) -> Reply:
    """Squares only: nothing here helps anyone to solve a hand."""
    squares = "  ".join(
        f"{MARKS[each.level]}{'🟩' * each.found or '⬛'}{'💡' * each.hints}"
        for each in now.attempts
    )
    heading = f"{mentions([user_id])} · **{title(now.round.day)}** · {points(now.points)}"
    play = Button(_("Play"), action("daily.progress"), ButtonStyle.primary)
    return Reply(lines(heading, squares, streak_line(now.streak)), [play])


def shared_already(updated: bool) -> Reply:
    if updated:
        return Reply(_("I have brought your share of this round up to date."), private=True)
    return Reply(_("You have shared this round, and I can't edit that message."), private=True)


def withheld(round: Round, level: int) -> Reply:
    text = _(
        "That is one of today's hands. I can show you its solutions in private, "
        "but then it scores no more points for you."
    )
    play = Button(_("Play"), action("daily.play", round.day, level), ButtonStyle.primary)
    return Reply(text, [play, _give_up(round, level)])


def _give_up(round: Round, level: int) -> Button:
    give_up = action("daily.give_up", round_id(round), level)
    return Button(_("Give up and show solutions"), give_up, ButtonStyle.danger)


def whose_daily(round: Round, zone: str | None, skipped: Sequence[int]) -> str:
    """`zone` is one that the player has just chosen, which `skipped` these days."""
    if zone and round.guild_id != PERSONAL:
        note = _("This server keeps its own time. Your personal daily follows {zone}.", zone=zone)
    elif zone:
        note = _("Your personal daily now turns over at midnight in {zone}.", zone=zone)
    elif round.guild_id == PERSONAL:
        note = _("This is your personal daily. The `timezone` option sets its midnight.")
    else:
        return ""
    days = tuple(f"#{day}" for day in skipped)
    warning = _("⚠️ It is a later date there, which skips {days}. That breaks no streak.", days=days)
    return lines(f"-# {note}", warning * bool(skipped))


def _onward(now: Progress, level: int) -> list[Button]:
    """Where to go from a hand that is solved or given up."""
    here, buttons = round_id(now.round), []
    if (following := _next_level(now, level)) is not None:
        label = _("Next: {level}", level=level_name(following))
        buttons.append(Button(label, action("daily.play", here, following), ButtonStyle.primary))
    if now.open and _worth_playing(now.attempts[level], now.hands[level]):
        buttons.append(Button(_("Find another"), action("daily.play", here, level)))
    return [*buttons, _all_hands(now.round), *_share(now)]


def _next_level(now: Progress, after: int = -1) -> int | None:
    untouched = [a.level for a in now.attempts if now.open and not (a.found or a.gave_up)]
    others = [level for level in untouched if level != after]
    return min(others, key=lambda level: level < after, default=None)


def _worth_playing(attempt: Attempt, hand: Studied) -> bool:
    return not attempt.gave_up and attempt.found < len(hand.solutions)


def _state(attempt: Attempt, hand: Studied, is_open: bool) -> str:
    parts = [_("given up")] if attempt.gave_up else []
    if attempt.found:
        total = len(hand.solutions)
        found = _("{found} of {total} found", found=attempt.found, total=total)
        return " · ".join([f"✅ {points(attempt.points)}", found, *parts])
    worth = _("worth {points}", points=points(scoring.worth(attempt)))
    return " ".join(parts or [worth if is_open else _("not solved"), "💡" * attempt.hints]).strip()


def _stakes(now: Progress, level: int) -> str:
    attempt = now.attempts[level]
    worth = scoring.worth(attempt)
    if not now.open:
        return _closed(now.round)
    if attempt.found:
        further = _("Each new one scores {points}.", points=points(worth))
        return f"{_found(attempt, now.hands[level])} {further}"
    if hint := scoring.next_hint(attempt):
        cost = worth - scoring.first_solution(level, hint)
        return _("Worth {points}. A hint costs {cost}.", points=points(worth), cost=cost)
    return _("Worth {points}. Hint is now free, and gives your next step.", points=points(worth))


def _closed(round: Round) -> str:
    return _("#{day} has closed. Answers are checked, but score no points.", day=round.day)


def _found(attempt: Attempt, hand: Studied) -> str:
    total = len(hand.solutions)
    if attempt.found == total == 1:
        return _("You have this hand's only solution.")
    return ngettext(
        "You have {found} of this hand's {n} solution.",
        "You have {found} of this hand's {n} solutions.",
        total,
        found=attempt.found,
    )


def _tally(now: Progress) -> str:
    total = _("This round: {points}", points=points(now.points))
    return lines(total, streak_line(now.streak), f"-# {translated(NOTICE)}" if now.excluded else "")


def _all_hands(round: Round) -> Button:
    return Button(_("All hands"), action("daily.progress", round_id(round)))


def _today() -> Button:
    return Button(_("Today's hands"), action("daily.progress"), ButtonStyle.primary)


def _share(now: Progress) -> list[Button]:
    return [Button(_("Share"), action("daily.share", round_id(now.round)))] if now.points else []
