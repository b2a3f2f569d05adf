"""The coach: the solution that a person would find, the idea behind it, and hints towards it."""

from solver.coach.advice import Hints, hints
from solver.coach.boards import Sign
from solver.coach.easiest import is_comparable
from solver.coach.explaining import Explanation, explain, ideas
from solver.coach.kinds import FOUR_CARD_IDEAS, IDEAS
from solver.coach.ladders import HINTS

__all__ = [
    "FOUR_CARD_IDEAS",
    "HINTS",
    "IDEAS",
    "Explanation",
    "Hints",
    "Sign",
    "explain",
    "hints",
    "ideas",
    "is_comparable",
]
