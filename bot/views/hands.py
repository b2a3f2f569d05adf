"""How the daily's hands are named and shown."""

from bot.games.daily.bonus import KINDS
from bot.games.hands import Studied
from bot.views.reply import spaced
from bot.views.words import _
from solver.front_end import number
from solver.phrases import N_

LEVELS = (N_("Easy"), N_("Medium"), N_("Hard"))
BONUS = N_("Bonus")
MARKS = ("★", "★★", "★★★", "🎁")


def title(day: int) -> str:
    return _("Make24 #{day}", day=day)


def level_name(level: int) -> str:
    return f"{MARKS[level]} {_((*LEVELS, BONUS)[level])}"


def play_label(level: int) -> str:
    """A narrow screen puts the button between two hands, so it says which it is for."""
    return f"{_('Play')} {MARKS[level]}"


def hand_name(hand: Studied, level: int) -> str:
    """A bonus says what kind it is."""
    if hand.kind in KINDS:
        return _("{bonus}: {kind}", bonus=level_name(level), kind=_(KINDS[hand.kind].name))
    return level_name(level)


def hand_line(hand: Studied, level: int) -> str:
    numbers = spaced(hand.cards)
    if hand.kind:
        return f"{hand_name(hand, level)}\n**{numbers} → {number(hand.puzzle.target)}**"
    return f"{level_name(level)} **{numbers}**"


def bonus_rule(hand: Studied) -> str:
    """In small print. Empty for an ordinary hand."""
    return f"-# {_(KINDS[hand.kind].rule)}" if hand.kind in KINDS else ""
