"""Laziness, deadlines and caches, shown by counting work and never by timing it."""

import gc
import subprocess
import sys
import weakref
from collections import deque
from itertools import islice, pairwise

import pytest

from solver import Puzzle, closest, joining, solve
from solver.search import backward, deadline, tables
from solver.search.parts import Grammar, Part
from solver.solving import reach

ALL = "+ - * / ^ square sqrt ! neg"
PRIMES = "3 7 11 13 17 19 23 29 31 37 41 43 = 999999999989"
ENDLESS = {
    "the sieve": Puzzle.parse(PRIMES),
    "whole steps": Puzzle.parse(PRIMES, "countdown"),
    "no brackets": Puzzle.parse(PRIMES, brackets=False),
    "a target of 0": Puzzle.parse(
        " ".join(str(10**12 - 7919 * place**7 - 11) for place in range(12)), target=0
    ),
    "every operator": Puzzle.parse(PRIMES, operators=ALL, unary="6"),
    "joined digits": Puzzle.parse("123456789012 = 918273645547", "fours", unary="1-4"),
}
JOBS = {
    "solve": lambda puzzle, timeout: deque(solve(puzzle, timeout=timeout), 0),
    "every_form": lambda puzzle, timeout: deque(solve(puzzle, timeout=timeout, every_form=True), 0),
    "closest": closest,
    "reach": lambda puzzle, timeout: deque(reach(puzzle, [int(puzzle.target)], timeout), 0),
}


class Clock:
    """Each look at it takes a second."""

    looks = 0

    def __call__(self):
        self.looks += 1
        return self.looks


@pytest.fixture
def clock(monkeypatch):
    tables.forget()
    monkeypatch.setattr(deadline, "monotonic", clock := Clock())
    return clock


def test_nothing_is_searched_until_a_solution_is_asked_for(clock):
    solutions = solve(Puzzle.parse("1..12 = 2027"))
    assert clock.looks == 0
    assert next(solutions).value == 2027
    assert clock.looks > 0


@pytest.mark.parametrize(
    ("text", "every_form"), [("1..6 = 100", False), ("1 2 3 4 = 10", True)], ids=str
)
def test_the_first_solution_costs_a_fraction_of_them_all(clock, text, every_form):
    solutions = solve(Puzzle.parse(text), every_form=every_form)
    next(solutions)
    first = clock.looks
    deque(solutions, 0)
    assert first * 4 < clock.looks


@pytest.mark.parametrize("job", JOBS)
def test_a_timeout_of_zero_stops_even_the_smallest_search(job):
    with pytest.raises(TimeoutError, match="ran out of time"):
        JOBS[job](Puzzle.parse("24"), 0)


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("name", ENDLESS)
def test_a_search_looks_at_the_clock_often_and_stops_at_once(monkeypatch, name, job):
    """Here time is the count of function calls. The search makes millions of them a second."""
    from solver.search import guided, sieve  # noqa: F401  (an import's calls are not the search's)

    calls = 0
    looks = []

    def count(*_):
        nonlocal calls
        calls += 1
        assert calls < 280_000, "the search has missed its deadline"

    monkeypatch.setattr(deadline, "monotonic", lambda: looks.append(calls) or calls)
    tables.forget()
    sys.setprofile(count)
    try:
        with pytest.raises(TimeoutError):
            JOBS[job](ENDLESS[name], 180_000)
    finally:
        sys.setprofile(None)
    assert max(later - earlier for earlier, later in pairwise(looks)) < 60_000


def test_a_range_stops_while_its_tables_are_made(clock):
    with pytest.raises(TimeoutError):
        deque(reach(Puzzle.parse("1..8"), range(10**6, 10**6 + 99), timeout=200), 0)
    assert clock.looks == 201


def test_joining_passes_over_the_millions_of_orders_that_start_with_0(monkeypatch):
    tried = []
    joined = joining.joined
    monkeypatch.setattr(joining, "joined", lambda *given: tried.append(1) or joined(*given))
    grammar = Grammar(Puzzle.parse("1 2", join=True).rules, signed=False)
    assert next(grammar.numbers(Part(tuple((digit, 1) for digit in range(7))))) == (1023456, 1)
    assert len(tried) == 1


def test_a_search_cut_short_at_any_point_leaves_the_next_one_right(clock):
    puzzle = Puzzle.parse("2 3 4 6 9")
    expected = list(map(str, solve(puzzle)))
    for timeout in range(1, clock.looks, clock.looks // 20):
        tables.forget()
        with pytest.raises(TimeoutError):
            list(solve(puzzle, timeout=timeout))
        assert list(map(str, solve(puzzle))) == expected


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle.parse("2 3 5 7 11 13 = 1000"),
        Puzzle.parse("1..7 = 100", "komachi", operators="+ - * /"),
        Puzzle.parse("444 = 6", "fours", unary="0-2"),
    ],
    ids=str,
)
def test_caches_that_keep_overflowing_change_nothing(monkeypatch, puzzle):
    expected = list(map(str, solve(puzzle)))
    cache = tables.Cache
    monkeypatch.setattr(tables, "Cache", lambda budget: cache(300))
    tables.forget()
    try:
        assert list(map(str, solve(puzzle))) == expected != []
    finally:
        tables.forget()


def test_a_cache_is_emptied_at_its_budget():
    cache = tables.Cache(10)
    cache.tables["part"] = {}
    cache.spend(10)
    assert cache.tables
    cache.spend(1)
    assert not cache.tables


def test_an_abandoned_search_is_freed_without_the_garbage_collector(monkeypatch):
    searches = []

    def watched(*arguments):
        search = backward.Search(*arguments)
        searches.append(weakref.ref(search))
        return search

    monkeypatch.setattr("solver.search.finder.Search", watched)
    gc.disable()
    try:
        assert len(list(islice(solve(Puzzle.parse("1..7 = 100")), 5))) == 5
        assert [each() for each in searches] == [None]
    finally:
        gc.enable()


def test_numpy_is_imported_only_for_six_numbers_or_more():
    script = """
import sys
from solver import Puzzle, solve
for text in ("1..5 = 100", "1..6 = 100"):
    next(solve(Puzzle.parse(text)))
    print("numpy" in sys.modules)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert result.stdout.split() == [b"False", b"True"]
