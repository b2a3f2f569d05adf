"""The tap board: pure functions from a puzzle and its moves to a position.

A move is one character: a small letter for a number or a gap, a capital for an operator, or one
of the controls below. A position keeps only the moves that still count, so they stay few.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from string import ascii_lowercase, ascii_uppercase

from solver import Expression, Operator, Puzzle
from solver.front_end import BadStep, combine, expression_in, form_fault, numbers_fault, printing
from solver.operators import BASIC, BUILT_IN
from solver.phrases import Phrase

UNDO, START_OVER, SUBMIT = "<", "^", "="


@dataclass(frozen=True)
class Key:
    """A number, gap or operator that can be tapped."""

    move: str
    label: str
    chosen: bool = False


@dataclass(frozen=True)
class Position:
    moves: str  # they lead here again
    numbers: tuple[Key, ...]  # or gaps
    operators: tuple[Key, ...]
    working: tuple[str, ...]  # one line for each step
    remark: Phrase | None = None  # why the last move was refused, or what a miss made
    answer: Expression | None = None  # set if the last move handed one in


def has_board(puzzle: Puzzle) -> bool:
    rules = puzzle.rules
    if not rules.join:
        return not rules.leading_minus and set(rules.operators) <= set(BUILT_IN.values())
    in_a_row = rules.ordered and not (rules.brackets or rules.subset or rules.decimals)
    digits = all(each in range(10) for each in puzzle.numbers) and len(puzzle.numbers) > 1
    return in_a_row and digits and set(rules.operators) <= set(BASIC)


def most_moves(puzzle: Puzzle) -> int:
    """How long a position's `moves` can be."""
    if puzzle.rules.join:
        return sum(map(len, gaps(puzzle)))
    return 3 * (len(puzzle.numbers) - 1) + 2 * puzzle.unary_counts[-1] + 1


def position_after(puzzle: Puzzle, moves: str, submit: bool = False) -> Position:
    """Any text will do for `moves`: a move that means nothing here changes nothing.

    With `submit` a miss can be an answer too, so using up the numbers hands in what they made.
    """
    if puzzle.rules.join:
        return _gaps_position(puzzle, moves)
    return _cards_position(puzzle, moves, submit)


@dataclass(frozen=True)
class Spread:
    """The numbers that are still to be used, each under the letter of its first card."""

    cards: dict[str, Expression]
    selected: str = ""
    operator: str = ""
    moves: str = ""  # of the finished steps
    steps: tuple[Expression, ...] = ()
    before: "Spread | None" = None  # as it was before the last step
    refusal: Phrase | None = None


def spread_after(puzzle: Puzzle, moves: str) -> Spread:
    dealt = Spread(dict(zip(ascii_lowercase, map(Expression, puzzle.numbers), strict=False)))
    return reduce(
        lambda spread, move: dealt if move == START_OVER else _moved(puzzle, spread, move),
        moves,
        dealt,
    )


def _cards_position(puzzle: Puzzle, moves: str, submit: bool) -> Position:
    spread = spread_after(puzzle, moves)
    made, remark, answer = spread.cards.get(spread.selected), spread.refusal, None
    if made and not remark and (len(spread.cards) == 1 or puzzle.rules.subset):
        miss = None if submit and len(spread.cards) == 1 else _miss(made, puzzle)
        if moves.endswith(SUBMIT) or not (miss or spread.operator or moves.endswith(UNDO)):
            answer = made
        elif len(spread.cards) == 1:
            remark = miss
    working = tuple(map(printing.step, spread.steps))
    if spread.operator:
        first = _as_number(spread.cards[spread.selected])
        blank = Expression(first.value, digits="…")
        working += (printing.operation(_operators(puzzle)[spread.operator], [first, blank]),)
    numbers = tuple(
        Key(move, printing.number(card.value), move == spread.selected)
        for move, card in spread.cards.items()
    )
    operators = tuple(
        Key(move, _label(operator), move == spread.operator)
        for move, operator in _operators(puzzle).items()
    )
    moves = spread.moves + spread.selected + spread.operator
    return Position(moves, numbers, operators, working, remark, answer)


def _moved(puzzle: Puzzle, spread: Spread, move: str) -> Spread:
    spread = replace(spread, refusal=None) if spread.refusal else spread
    operator = _operators(puzzle).get(move)
    if move == UNDO:
        if spread.operator:
            return replace(spread, operator="")
        return spread.before or replace(spread, selected="")
    if move in spread.cards:
        if spread.operator and move != spread.selected:
            return _step(puzzle, spread, spread.operator, move)
        return replace(spread, selected=move, operator="")
    if not spread.selected and (operator or move == SUBMIT):
        return replace(spread, refusal=Phrase("Tap a number first."))
    if operator is None:
        return spread
    if operator.arity == 1:
        return _step(puzzle, spread, move)
    followers = _followers(puzzle, spread)
    if not followers:
        return replace(spread, refusal=Phrase("No number is left to follow that one."))
    if len(followers) == 1:
        return _step(puzzle, spread, move, followers[0])
    return replace(spread, operator=move)


def _followers(puzzle: Puzzle, spread: Spread) -> list[str]:
    if not puzzle.rules.ordered:
        return [each for each in spread.cards if each != spread.selected]
    later = [each for each in spread.cards if each > spread.selected]
    return later if puzzle.rules.subset else later[:1]


def _step(puzzle: Puzzle, spread: Spread, sign: str, second: str = "") -> Spread:
    """The selected number, the operator and, unless that is unary, a second number become one."""
    first, operator = spread.selected, _operators(puzzle)[sign]
    if second and second not in _followers(puzzle, spread):
        return replace(spread, refusal=Phrase("The numbers must keep their order."))
    operands = [spread.cards[each] for each in first + second]
    try:
        made = combine(operator, *operands)
    except ArithmeticError:
        step = printing.operation(operator, list(map(_as_number, operands)))
        return replace(spread, refusal=Phrase("{step} has no value here.", step=step))
    most = puzzle.unary_counts[-1]
    if not second and sum(len(each.operands) == 1 for each in spread.steps) >= most:
        refusal = Phrase("The rules allow no more of {symbol}.", symbol=_label(operator))
        return replace(spread, refusal=refusal)
    unfinished = replace(puzzle, rules=replace(puzzle.rules, unary=range(most + 1)))
    if fault := form_fault(made, unfinished):
        return replace(spread, refusal=fault)
    cards = {
        each: made if each == first else card
        for each, card in spread.cards.items()
        # Where order is kept, a number that was passed over has no place any more.
        if each != second and not (puzzle.rules.ordered and first < each < second)
    }
    moves = spread.moves + first + sign + second
    return Spread(cards, first, "", moves, (*spread.steps, made), replace(spread, operator=""))


def _operators(puzzle: Puzzle) -> dict[str, Operator]:
    return dict(zip(ascii_uppercase, puzzle.rules.operators, strict=False))


def _label(operator: Operator) -> str:
    return operator.written.format("x") if operator.arity == 1 else operator.symbol


def _as_number(made: Expression) -> Expression:
    return Expression(made.value)


def _miss(made: Expression, puzzle: Puzzle) -> Phrase | None:
    if made.value == puzzle.target:
        return form_fault(made, puzzle)
    value, target = printing.number(made.value), printing.number(puzzle.target)
    return Phrase("That makes {value}, not {target}.", value=value, target=target)


def gaps(puzzle: Puzzle) -> list[tuple[str, ...]]:
    """What may stand before each digit, where digits are joined."""
    between = ("", *(each.symbol for each in puzzle.rules.operators))
    first = ("", "−") if puzzle.rules.leading_minus else ("",)
    return [first] + [between] * (len(puzzle.numbers) - 1)


def _signs_after(puzzle: Puzzle, moves: str) -> tuple[str, list[str]]:
    """The moves that still count, and what now stands before each digit."""
    choices, kept = dict(zip(ascii_lowercase, gaps(puzzle), strict=False)), ""
    for move in moves:
        if move in choices:
            taps = kept.count(move) % len(choices[move]) + 1
            kept = kept.replace(move, "") + move * taps
        elif move in (UNDO, START_OVER):
            kept = kept[:-1] if move == UNDO else ""
    return kept, [signs[kept.count(move) % len(signs)] for move, signs in choices.items()]


def signs_placed(puzzle: Puzzle, moves: str) -> list[tuple[int, str]]:
    """Each sign with the place of the digit after it, the earliest first."""
    kept, signs = _signs_after(puzzle, moves)
    places = map(ascii_lowercase.index, dict.fromkeys(kept))
    return [(place, signs[place]) for place in places if signs[place]]


def _gaps_position(puzzle: Puzzle, moves: str) -> Position:
    kept, signs = _signs_after(puzzle, moves)
    keys = tuple(_gap_keys(puzzle, signs))
    text = "".join(f"{sign}{digit}" for sign, digit in zip(signs, puzzle.numbers, strict=True))
    position = Position(kept, keys, (), (text,))
    try:
        made = expression_in(text)
    except BadStep as error:
        return replace(position, remark=error.phrase)
    if made.operator:
        position = replace(position, working=(f"{made} = {printing.number(made.value)}",))
    if made.value != puzzle.target or not moves[-1:].islower():
        return position
    fault = numbers_fault(made, puzzle) or form_fault(made, puzzle)
    return replace(position, remark=fault, answer=None if fault else made)


def _gap_keys(puzzle: Puzzle, signs: list[str]) -> Iterator[Key]:
    digits = ["", *map(str, puzzle.numbers)]
    for place, choices in enumerate(gaps(puzzle)):
        if len(choices) > 1:
            label = f"{digits[place]}{signs[place] or '_'}{digits[place + 1]}"
            yield Key(ascii_lowercase[place], label, bool(signs[place]))
