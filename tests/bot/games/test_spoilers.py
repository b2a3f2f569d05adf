from itertools import islice

import pytest

from bot.games.spoilers import gives_away, is_same
from solver import Puzzle, solve
from solver.checking.verdicts import evaluate

HAND = Puzzle.parse("1 3 4 6")
SUM = Puzzle.parse("2 4 6 8")
SQUARE = Puzzle.parse("1 2 3 9", operators="+ - * / square", unary="1")
TILES = Puzzle.parse("25 50 75 100 3 6 = 906", "countdown")
DIGITS = Puzzle.parse("1..9", "komachi")


def spoils(puzzle, text):
    return gives_away(evaluate(text).expression, puzzle)


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (HAND, "6/(1-3/4)"),
        (HAND, "6/(1-3/4)+5"),
        (HAND, "6*5/(1-3/4)"),
        (HAND, "6/(3/4-1)"),
        (HAND, "6/(-1+3/4)"),
        (HAND, "(1-3/4)/6"),
        (HAND, "(6+0)/(1*1-3/4)"),
        (HAND, "(7+6-7)/(1-3/(4*(9-8)))"),
        (HAND, "6^1/(1!-3/4)"),
        (HAND, "sqrt(6/(1-3/4)+1)"),
        (HAND, "0*(6/(1-3/4))+9"),
        (SUM, "100-8-6*2-4"),
        (SQUARE, "(9+3)*2*1^2+1"),
        (TILES, "100*(3+6)+75/25+1"),
        (DIGITS, "123-45-67+89+1"),
    ],
)
def test_a_solution_is_seen_through_its_disguise(puzzle, text):
    assert spoils(puzzle, text)


@pytest.mark.parametrize(
    ("puzzle", "text"),
    [
        (HAND, "1+3+4+6"),
        (HAND, "4*6"),
        (HAND, "(6+5)/(1-3/4)"),
        (HAND, "1+3+4+6+10"),
        (TILES, "100*6+3"),
        (DIGITS, "1+2+3+4+5+6+7+8+9"),
        (DIGITS, "98-76+54+3+21"),
    ],
)
def test_what_shows_no_solution_passes(puzzle, text):
    assert not spoils(puzzle, text)


def test_a_fraction_card_shows_its_two_numbers():
    assert gives_away(next(solve(Puzzle.parse("6 1 3/4"))), HAND)


@pytest.mark.parametrize("padding", ["0", "1", "1 1", "7 7"])
@pytest.mark.parametrize("target", ["24", "-24", "1/24"])
def test_the_solvers_own_padded_solutions_are_seen(padding, target):
    shown = list(islice(solve(Puzzle.parse(f"1 3 4 6 {padding} = {target}")), 2000))
    assert any(gives_away(each, HAND) for each in shown)


def test_text_that_was_not_understood_is_judged_by_its_numbers():
    assert gives_away((6, 4, 9, 3, 1), HAND)
    assert not gives_away((6, 4, 9, 3), HAND)
    assert gives_away((100, 3, 6), TILES)
    assert not gives_away((25, 3, 6, 1000), TILES)  # of which its tiles cannot come near 906


def test_order_tells_puzzles_apart_only_where_it_is_a_rule():
    assert is_same(Puzzle.parse("6 4 3 1", operators="+ ^"), HAND)
    assert is_same(Puzzle.parse("1..9 = 100"), DIGITS)
    assert not is_same(Puzzle.parse("9..1", "komachi"), DIGITS)


def test_too_much_to_examine_ends_in_doubt():
    twelve = Puzzle.parse("1..12 = 1000003")
    assert spoils(twelve, "+".join(f"{n}-{n}" for n in range(1, 13)))
