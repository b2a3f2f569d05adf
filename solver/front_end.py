"""What the bot needs of the solver's inner parts. None of it is public, so it may change."""

from solver.checking.faults import form_fault, numbers_fault
from solver.checking.steps import BadStep, expression_in
from solver.checking.verdicts import check_each, evaluate
from solver.expression import combine
from solver.games import GAMES, SWITCHES, Rules
from solver.limits import MAX_ANSWER_LENGTH, MAX_OPTION_LENGTH, MAX_PUZZLE_LENGTH
from solver.misses import Miss, limits, nearest
from solver.notation import printing
from solver.notation.cleaning import clean, excerpt
from solver.notation.options import read_rules
from solver.notation.printing import number
from solver.notation.vocabulary import COURT_CARDS
from solver.puzzle import parse_with_range
from solver.ranges import runs, survey
from solver.regrouping import ungrouped
from solver.sameness import fingerprint

__all__ = [
    "COURT_CARDS", "GAMES", "MAX_ANSWER_LENGTH", "MAX_OPTION_LENGTH", "MAX_PUZZLE_LENGTH",
    "SWITCHES", "BadStep", "Miss", "Rules", "check_each", "clean", "combine", "evaluate", "excerpt",
    "expression_in", "fingerprint", "form_fault", "limits", "nearest", "number", "numbers_fault",
    "parse_with_range", "printing", "read_rules", "runs", "survey", "ungrouped",
]  # fmt: skip
