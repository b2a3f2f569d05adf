"""A solution, and the idea behind it."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from solver.checking.faults import form_fault
from solver.coach import sentences
from solver.coach.easiest import PATIENCE, easiest, same_ending
from solver.coach.glosses import legend, together
from solver.coach.kinds import idea_of
from solver.coach.outlines import Outline
from solver.expression import Expression
from solver.notation import printing
from solver.phrases import Phrase, PuzzleError
from solver.puzzle import Puzzle
from solver.search.backward import GaveUp
from solver.search.deadline import Deadline
from solver.search.finder import Finder

_MOST_SOLUTIONS = 50  # that `ideas` looks at


@dataclass(frozen=True)
class Explanation:
    solution: Expression
    idea: str  # a short name that never changes, such as "factors"
    phrase: Phrase

    @property
    def message(self) -> str:
        """The idea in a sentence or two, with the solution's own numbers."""
        return str(self.phrase)


def explain(
    puzzle: Puzzle, solution: Expression | None = None, timeout: float | None = None
) -> Explanation:
    """Explain a solution, or else the one that a person would most likely find.

    A given solution needs no search. Raises PuzzleError if there is no solution or the given one
    misses the target, and TimeoutError like `solve`.
    """
    solution = solution or likeliest(puzzle, Deadline(timeout))
    if solution is None:
        raise PuzzleError(Phrase("This puzzle has no solution, so there is nothing to explain."))
    if solution.value != puzzle.target:
        made, target = printing.number(solution.value), printing.number(puzzle.target)
        raise PuzzleError(Phrase("That makes {value}, not {target}.", value=made, target=target))
    seen = Outline(solution, puzzle.rules)
    idea = idea_of(seen)
    phrase = together(
        sentences.joins(seen),
        idea.sentence(seen),
        None if idea.covers_all else sentences.leftover(seen),
        legend(solution.parts()),
    )
    return Explanation(solution, idea.name, phrase)


def ideas(puzzle: Puzzle, timeout: float | None = None) -> frozenset[str]:
    """The ideas of the puzzle's solutions. It may miss some of a large puzzle's, but adds none.

    It never raises TimeoutError: when time is up, it gives those that it has found.
    """
    finder = Finder(puzzle, Deadline(timeout), puzzle.target < 0)
    found = set()
    with suppress(GaveUp, TimeoutError):
        for solution in islice(finder.solutions(puzzle.target), _MOST_SOLUTIONS):
            found.add(idea_of(Outline(solution, puzzle.rules)).name)
            finder.search.patience = min(finder.search.patience, PATIENCE)
    return frozenset(found)


def likeliest(
    puzzle: Puzzle, deadline: Deadline, ending: Expression | None = None
) -> Expression | None:
    """The easiest solution, grouped as its explanation will group it: 11 × 3 − (6 + 3)."""
    solution = easiest(puzzle, deadline, ending)
    if solution is None or puzzle.rules.ordered or (ending and same_ending(solution, ending)):
        return solution
    seen = Outline(solution, puzzle.rules)
    if seen.core is solution and not form_fault(seen.last, puzzle):
        return seen.last
    return solution
