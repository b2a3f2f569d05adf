"""What the coach says, in every game."""

from bot.games.coaching import Review
from bot.views.reply import lines
from bot.views.words import _, told
from solver.coach import IDEAS, Explanation, Hints


def ladder(hints: Hints, count: int) -> str:
    """The first so many hints. One that goes back on the board first says how far."""
    back = [hints.outlook] if hints.outlook and hints.undo and count else []
    return lines(*(f"💡 {told(each)}" for each in (*back, *hints.ladder[:count])))


def on_course(hints: Hints) -> str:
    """A note for the board, which is true only until the next tap."""
    return f"👍 {told(hints.outlook)}" if hints.outlook and not hints.undo else ""


def review(mine: Review | None) -> str:
    if mine is None:
        return ""
    named = _("🧠 Your idea: **{idea}**.", idea=told(IDEAS[mine.idea]))
    another = _("There is a way with another idea, too.")
    return f"{named} {another}" if mine.has_another else named


def idea(explanation: Explanation) -> str:
    return f"🧠 **{told(IDEAS[explanation.idea])}**\n{told(explanation.phrase)}"


def lesson(hints: Hints) -> str:
    """The idea and the steps, which go on from the player's board if that was on the way."""
    if hints.on_the_way and hints.remaining:
        steps: tuple[str, ...] = _("👍 Your board was on the way. It goes on:"), *hints.remaining
    else:
        steps = tuple(hints.solution.steps())
    return lines(idea(hints.explanation), *steps)
