"""The limits on puzzles, answers and values."""

MAX_NUMBERS = 12
MAX_DIGITS = 12
MAX_UNARY = 6
MAX_TARGETS = 10_000  # in a range
MAX_BRACKET_DEPTH = 32
MAX_OPERATIONS = 100

# Characters of text.
MAX_ANSWER_LENGTH = 500
MAX_REPLY_LENGTH = 200_000  # in which the strict reader seeks the answer
MAX_PUZZLE_LENGTH = 200
MAX_OPTION_LENGTH = 100  # each of game, target, operators, unary, and the numbers to deal from

# No numerator or denominator may have more digits. Twelve numbers of twelve digits stay below
# 150 under + − × ÷, so with those operators the cap never hides a solution.
CAP_DIGITS = 200
CAP: int = 10**CAP_DIGITS
