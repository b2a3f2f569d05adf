"""The board's promises, for every kind of puzzle that has one."""

from itertools import islice, permutations
from random import Random
from string import ascii_lowercase

import pytest

from bot.games.board import SUBMIT, UNDO, gaps, position_after
from bot.views import board as views
from bot.views import layout
from bot.views.board import Board
from bot.views.reply import LONGEST_ACTION, SEPARATOR, Reply
from solver import Puzzle, check, deal, solve
from solver.sameness import fingerprint
from tests.loopback.payloads import walk

SNOWFLAKE = str(2**63 - 1)
SQUARING = {"operators": "+ - * / square", "unary": "1"}
KINDS = {
    "24": list(islice(deal(seed=1), 25)),
    "five cards": list(islice(deal(seed=1, cards=5), 4)),
    "whole": list(islice(deal(seed=1, whole=True), 5)),
    "countdown": [Puzzle.parse("100 75 50 25 10 10 = 999", "countdown")],
    "dealt countdown": list(islice(deal("countdown", seed=1), 2)),
    "komachi": [Puzzle.parse(digits, "komachi") for digits in ("1..9", "9..1")],
    "leading minus": [Puzzle.parse("1..9", "komachi", leading_minus=True)],
    "a zero to join": [Puzzle.parse("1 0 5 2 = 13", "komachi", operators="+ - * /")],
    "one squaring": [Puzzle.parse(hand, **SQUARING) for hand in ("10 11 12 13", "1 2 3 5")],
    "roots": [Puzzle.parse("4 9 2 = 10", operators="+ - * / ^ sqrt ! neg")],
    "odd numbers": [Puzzle.parse("1/2 -3 8 2 = -1"), Puzzle.parse("0 0 6 4")],
    "ordered": [Puzzle.parse("1 2 3 4 = 10", ordered=True)],
    "ordered subset": [Puzzle.parse("9 2 7 3 4 = 24", ordered=True, subset=True)],
    "no brackets": [Puzzle.parse("2 3 4 6 = 16", brackets=False)],
}
each_kind = pytest.mark.parametrize("puzzles", KINDS.values(), ids=KINDS)


def tapped(puzzle, *labels):
    """The position after tapping the first key with each label that is not already chosen."""
    position = position_after(puzzle, "")
    for label in labels:
        keys = sorted(position.numbers + position.operators, key=lambda key: key.chosen)
        move = next((key.move for key in keys if key.label == label), label)
        position = position_after(puzzle, position.moves + move)
    return position


def ways_to_tap(puzzle, solution):
    if puzzle.rules.join:
        signs = str(solution).replace(" ", "").translate({ord(d): "|" for d in "0123456789"})
        taps = [
            move * choices.index(sign)
            for move, choices, sign in zip(
                ascii_lowercase, gaps(puzzle), signs.split("|"), strict=False
            )
        ]
        yield from map("".join, permutations(filter(None, taps)))
        return
    free = dict(zip(ascii_lowercase, puzzle.numbers, strict=False))

    def moves_of(part):
        """The moves that make it, and the key that it is then under."""
        if not part.operator:
            key = next(key for key, value in free.items() if value == part.value)
            del free[key]
            return "", key
        before, keys = zip(*map(moves_of, part.operands), strict=True)
        sign = chr(ord("A") + puzzle.rules.operators.index(part.operator))
        return "".join(before) + keys[0] + sign + "".join(keys[1:]), keys[0]

    moves, key = moves_of(solution)
    yield moves or key


def first_answer(puzzle, moves):
    """What is handed in when the moves are tapped one by one."""
    position = position_after(puzzle, "")
    for move in moves:
        position = position_after(puzzle, position.moves + move)
        if position.answer:
            return str(position.answer)
    return None


@each_kind
def test_every_solution_can_be_tapped_out_and_is_judged_as_itself(puzzles):
    for puzzle in puzzles:
        solutions = list(islice(solve(puzzle), 40))
        assert solutions
        for solution in solutions:
            answers = (first_answer(puzzle, moves) for moves in ways_to_tap(puzzle, solution))
            assert str(solution) in answers
            judged = check(puzzle, str(solution)).expression
            assert fingerprint(judged, puzzle) == fingerprint(solution, puzzle)


@each_kind
def test_no_taps_break_the_rules_or_discords_limits_even_stale_ones(puzzles):
    chance, puzzle = Random(1), puzzles[0]
    board = Board("c", SNOWFLAKE, puzzle, submit=puzzle.rules.nearest)
    seen = ids = Reply(views.drawn(board)).actions()
    for _ in range(400):
        name, *state = chance.choice(seen if chance.random() < 0.1 else ids).split(SEPARATOR)
        board = views.read_back(*state)
        assert (name, board.reference, board.puzzle) == ("tap", SNOWFLAKE, puzzle)
        position = position_after(puzzle, board.moves)
        again = position_after(puzzle, position.moves)
        assert (again.numbers, again.working) == (position.numbers, position.working)
        if position.answer:
            allowed = "wrong_value" if board.moves.endswith(SUBMIT) else "correct"
            assert check(puzzle, str(position.answer)).reason in ("correct", allowed)
        reply = Reply(views.panel(board, position))
        ids = reply.actions()
        seen = seen + ids
        assert len(set(ids)) == len(ids)
        assert max(map(len, ids)) <= LONGEST_ACTION
        assert len(list(walk(layout.to_send(reply)["view"].to_components()))) <= 28


def test_a_chain_costs_two_taps_a_step_and_the_last_number_is_taken_at_once():
    position = tapped(Puzzle.parse("6 9 11 12"), "11", "−", "9", "×", "6", "+")
    assert str(position.answer) == "(11 − 9) × 6 + 12"


def test_the_longest_hand_takes_eight_taps():
    position = tapped(Puzzle.parse("3 3 8 8"), "8", "÷", "3", "3", "−", "8/3", "8", "÷")
    assert str(position.answer) == "8 ÷ (3 − 8 ÷ 3)"


def test_a_miss_says_what_was_made_and_undo_takes_one_step_back():
    puzzle, taps = Puzzle.parse("1 2 3 4"), ("1", "+", "2", "×", "3", "+")
    missed = tapped(puzzle, *taps)
    assert (missed.answer, str(missed.remark)) == (None, "That makes 13, not 24.")
    undone = tapped(puzzle, *taps, UNDO)
    assert [(key.label, key.chosen) for key in undone.numbers] == [("9", True), ("4", False)]


@pytest.mark.parametrize(
    ("puzzle", "taps", "why"),
    [
        (Puzzle.parse("1 2 3 4"), ["+"], "Tap a number first."),
        (Puzzle.parse("0 2 3 4"), ["2", "÷", "0"], "2 ÷ 0 has no value here."),
        (Puzzle.parse("3 7 9 = 100", "countdown"), ["7", "÷", "3"], "but 7 ÷ 3 = 7/3."),
        (Puzzle.parse("2 3 5 7", **SQUARING), ["2", "x²", "3", "x²"], "no more of x²."),
        (Puzzle.parse("1 2 3 4", ordered=True), ["4", "+"], "left to follow that one."),
    ],
)
def test_a_forbidden_step_is_refused_and_changes_nothing(puzzle, taps, why):
    refused = tapped(puzzle, *taps)
    assert str(refused.remark).endswith(why)
    assert refused.moves == tapped(puzzle, *taps[:-1]).moves


def test_a_gap_cycles_and_undo_turns_it_back():
    puzzle = Puzzle.parse("1..9", "komachi")
    shown = [position_after(puzzle, "b" * taps).numbers[0].label for taps in range(5)]
    assert shown == ["1_2", "1+2", "1−2", "1_2", "1+2"]
    assert position_after(puzzle, "bbb" + UNDO).working == ("1 − 23456789 = −23456788",)


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle.parse("4444 = 16", "fours"),
        Puzzle.parse("1..12 = 100", operators="+ - * / ^ sqrt !"),
        Puzzle.parse("123456789012 " * 5 + "= 1"),
    ],
)
def test_what_does_not_fit_is_typed_only(puzzle):
    assert views.drawn(Board("c", SNOWFLAKE, puzzle)) is None
