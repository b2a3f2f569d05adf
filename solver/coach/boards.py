"""From what a player has on the board to the solution that goes on from there.

The board is replayed move by move, and a solution is kept for as long as the moves are part of it.
So a player who follows the hints stays on one solution, though nothing is remembered between them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, permutations
from typing import NamedTuple

from solver.checking.faults import form_fault
from solver.coach import costs
from solver.coach.easiest import same_ending
from solver.coach.explaining import likeliest
from solver.expression import Expression
from solver.puzzle import Puzzle
from solver.search import programs
from solver.search.deadline import Deadline
from solver.search.finder import Finder

Cards = tuple[Expression, ...]  # the numbers on the board, each with the steps that made it
Sign = tuple[int, str]  # the place of a digit, from 0, and what stands before it: (3, "−")


class Way(NamedTuple):
    solution: Expression
    rest: Expression  # the same, with what is already made as plain numbers
    kept: int  # how many of the player's moves can stay


def after_steps(
    puzzle: Puzzle, solution: Expression, steps: Sequence[Expression], deadline: Deadline
) -> Way:
    way, cards = Way(solution, solution, 0), tuple(map(Expression, puzzle.numbers))
    for count, step in enumerate(steps, 1):
        boards = list(_boards_after(cards, step, puzzle))
        following = ((board, rest) for board in boards for rest in _with_step_made(way.rest, step))
        others = (
            (board, rest)
            for board in boards
            for rest in _rests(_smaller(puzzle, board, steps[:count]), way.rest, deadline)
        )
        for board, rest in chain(following, others):
            whole = _built_on(rest, board, puzzle)
            if whole and not form_fault(whole, puzzle):
                way, cards = Way(whole, rest, count), board
                break
        else:
            break
    return way


def _boards_after(cards: Cards, step: Expression, puzzle: Puzzle) -> Iterator[Cards]:
    """There is only one, unless order counts and the step could have been made in two places."""
    rules = puzzle.rules
    for places in (combinations if rules.ordered else permutations)(
        range(len(cards)), len(step.operands)
    ):
        if tuple(cards[place] for place in places) != step.operands:
            continue
        if not rules.ordered:
            yield (step, *(card for place, card in enumerate(cards) if place not in places))
            return
        if rules.subset or places[-1] - places[0] < len(places):
            yield (*cards[: places[0]], step, *cards[places[-1] + 1 :])


def _with_step_made(rest: Expression, step: Expression) -> Iterator[Expression]:
    """Each way to see the step as one of those that can come next."""
    if same_ending(rest, step) and not any(each.operator for each in rest.operands):
        yield Expression(rest.value)
    for place, operand in enumerate(rest.operands):
        for made in _with_step_made(operand, step):
            yield replace(
                rest, operands=(*rest.operands[:place], made, *rest.operands[place + 1 :])
            )


def _smaller(puzzle: Puzzle, cards: Cards, steps: Sequence[Expression]) -> Puzzle:
    used, counts = sum(len(step.operands) == 1 for step in steps), puzzle.unary_counts
    rules = replace(puzzle.rules, unary=range(max(counts.start - used, 0), counts.stop - used))
    return replace(puzzle, numbers=tuple(card.value for card in cards), rules=rules)


def _rests(smaller: Puzzle, ending: Expression, deadline: Deadline) -> Iterator[Expression]:
    """The likeliest, and then all: once built on the cards, it may need forbidden brackets."""
    if best := likeliest(smaller, deadline, ending):
        yield best
        yield from programs.every_form(smaller, deadline)


def _built_on(rest: Expression, cards: Cards, puzzle: Puzzle) -> Expression | None:
    """With a card in the place of each number, or None if they are not all there."""
    left = list(cards)

    def built(part: Expression) -> Expression:
        if part.operator:
            return replace(part, operands=tuple(map(built, part.operands)))
        place = [card.value for card in left].index(part.value)
        card = left.pop(place)
        if puzzle.rules.ordered:
            del left[:place]
        return card

    try:
        return built(rest)
    except ValueError:
        return None


def after_signs(
    puzzle: Puzzle, solution: Expression, signs: Sequence[Sign], deadline: Deadline
) -> Way:
    """An empty gap counts as not yet decided."""
    solutions: list[Expression] = []
    for count in range(len(signs)):
        placed = {*signs[: count + 1]}
        if not placed <= {*signs_in(solution)}:
            finder = Finder(puzzle, deadline, puzzle.target < 0)
            solutions = solutions or list(finder.solutions(puzzle.target))
            fitting = [each for each in solutions if placed <= {*signs_in(each)}]
            if not fitting:
                return Way(solution, solution, count)
            solution = min(fitting, key=lambda each: costs.cost(each, puzzle.rules))
    return Way(solution, solution, len(signs))


def signs_in(solution: Expression) -> list[Sign]:
    before = re.findall(r"(\D?)\d", str(solution).replace(" ", ""))
    return [(place, sign) for place, sign in enumerate(before) if sign]
