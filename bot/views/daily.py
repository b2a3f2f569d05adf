"""A player's own view of a round: the form, feedback, hints, and the result to share."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.games.daily import scoring
from bot.games.daily.playing import Outcome, Progress
from bot.jobs import Hand
from bot.store.records import Attempt
from bot.views.post import hand_line, title
from bot.views.reply import Button, Form, Reply, Upload, action, lines
from bot.views.standings import level_name, streak_line
from bot.views.verdicts import answer_button
from bot.views.words import _, mentions, moment, ngettext, points, told


def form(day: int, hands: Sequence[Hand], typed: str = "") -> Form:
    shown = (hand_line(hands, level) for level in range(len(hands)))
    puzzle = lines(_("Make **24** from any one of these hands:"), *shown)
    return Form(title(day), action("daily.answer", day), puzzle, typed)


def outcome(result: Outcome, others: bool) -> Reply:
    now, day = result.progress, result.progress.round.day
    right = f"✅ **{result.expression} = 24**"
    if result.result == "closed":
        return Reply(lines(right, _("Correct, but #{day} has closed, so no points.", day=day)))
    if result.result == "gave_up":
        news = _("Correct, but you gave this hand up, so no points.")
    elif result.result == "scored":
        news = f"{level_name(result.level)} · **+{points(result.points)}**"
    elif result.earlier == result.expression:
        news = _("You have already found that one.")
    else:
        news = _("That is a rearrangement of one you have found: {earlier}", earlier=result.earlier)
    buttons = [
        answer_button(action("daily.form", day)),
        Button(_("My progress"), action("daily.progress", day)),
        Button(_("Share"), action("daily.share", day)),
    ]
    found = _found(now.attempts[result.level], now.hands[result.level])
    rest = "⚠️ " + _("I took only the last answer. Send the others one at a time.") if others else ""
    return Reply(lines(right, news, found, _tally(now), rest), buttons)


def progress(now: Progress, cards: Upload | None = None) -> Reply:
    day = now.round.day
    text = [f"### {title(day)}"]
    buttons = [answer_button(action("daily.form", day))] if now.open else []
    if now.points:
        buttons.append(Button(_("Share"), action("daily.share", day)))
    for attempt, hand in zip(now.attempts, now.hands, strict=True):
        state, *details = _state(attempt, hand, now.open)
        text += [f"{hand_line(now.hands, attempt.level)} · {state}", *details]
        if now.open and not (attempt.found or attempt.gave_up) and attempt.hints < len(hand.hints):
            buttons.append(_hint_button(attempt))
    when = moment(now.round.closes_at)
    closing = _("Closes {when}.", when=when) if now.open else _("Closed {when}.", when=when)
    return Reply(lines(*text, _tally(now), f"-# {closing}"), cards, buttons)


def share(now: Progress, user_id: int) -> Reply:
    """Squares only: nothing here helps anyone to solve a hand."""
    rows = (
        f"{'🟩' * attempt.found or '⬛'}{'💡' * attempt.hints} {level_name(attempt.level)}"
        for attempt in now.attempts
    )
    heading = f"{mentions([user_id])} · **{title(now.round.day)}** · {points(now.points)}"
    button = answer_button(action("daily.form", now.round.day))
    return Reply(lines(heading, *rows, streak_line(now.streak)), [button] if now.open else [])


def offer_to_give_up(day: int, level: int) -> Reply:
    text = _(
        "That is one of today's hands. I can show you its solutions in private, "
        "but then it scores no more points for you."
    )
    give_up = Button(
        _("Give up and show solutions"), action("daily.give_up", day, level), ButtonStyle.danger
    )
    return Reply(text, [Button(_("Hints"), action("daily.progress", day)), give_up])


def given_up(hand: Hand) -> Reply:
    please = _("Please keep these to yourself until the round closes.")
    return Reply(lines(f"### {hand.puzzle}", *hand.solutions.values(), f"-# {please}"))


def _state(attempt: Attempt, hand: Hand, is_open: bool) -> list[str]:
    if attempt.found:
        return [f"✅ {points(attempt.points)}", f"-# {_found(attempt, hand)}"]
    if attempt.gave_up:
        return [_("given up")]
    worth = _("worth {points}", points=points(scoring.worth(attempt)))
    hints = (f"💡 {told(hint)}" for hint in hand.hints[: attempt.hints])
    return [worth if is_open else _("not solved"), *hints]


def _hint_button(attempt: Attempt) -> Button:
    level, hint = attempt.level, attempt.hints + 1
    cost = scoring.worth(attempt) - scoring.first_solution(level, hint)
    label = _("{level}: hint {n} costs {cost}", level=level_name(level), n=hint, cost=points(cost))
    return Button(label, action("daily.hint", attempt.day, level, hint))


def _found(attempt: Attempt, hand: Hand) -> str:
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
    return " · ".join(filter(None, (total, streak_line(now.streak))))
