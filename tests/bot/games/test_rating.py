import asyncio
from types import SimpleNamespace

import pytest

from benchmarks import rating as simulation
from bot.games.dealing import task
from bot.games.rating import rules, service
from bot.games.rating.service import Ratings, puzzle_in, weakness
from bot.services import Services
from bot.views import curve

ADA = 1 << 60


@pytest.fixture
def ratings(database, workers, clock, monkeypatch):
    monkeypatch.setattr(service, "PATIENCE", 120)
    return Ratings(Services(database, workers, clock))


async def test_doubled_taps_deal_one_hand_and_count_it_once(ratings, clock):
    dealt = await asyncio.gather(*(ratings.deal(ADA, (), seed, clock()) for seed in range(3)))
    [hand] = {*dealt, await ratings.deal(ADA, (), 4, clock())}
    taps = (ratings.finish(ADA, puzzle_in(hand), clock(), solved) for solved in (True, False, True))
    counted = await asyncio.gather(*taps)
    assert sorted(each.earlier for each in counted) == [False, True, True]
    assert [*{each.hand for each in counted}] == await ratings.history(ADA)


async def test_only_the_latest_hands_are_kept_and_none_of_them_comes_again(
    ratings, clock, monkeypatch
):
    monkeypatch.setattr(rules, "REMEMBERED", 5)
    monkeypatch.setattr(rules, "LEAD", 2000)  # so that the easiest hand is always wanted
    finished = []
    for played in range(9):
        hand = await ratings.deal(ADA, (), 1, clock())
        assert hand.cards not in [each.cards for each in finished[-5:]]
        finished.append((await ratings.finish(ADA, puzzle_in(hand), clock(), played == 0)).hand)
    assert await ratings.history(ADA) == finished[-6:]
    assert finished[-1].best == finished[0].rating > finished[-1].rating


async def test_an_open_hand_that_becomes_a_daily_hand_is_swapped_at_no_cost(ratings, clock):
    old = puzzle_in(await ratings.deal(ADA, (), 1, clock()))
    new = await ratings.deal(ADA, {task(old)}, 1, clock())
    assert (puzzle_in(new) != old, new.rating, new.played) == (True, rules.START, 0)
    assert await ratings.finish(ADA, old, clock(), solved=False) is None
    assert await ratings.history(ADA) == [new]


def test_a_rating_moves_fast_at_first_and_an_unaided_solve_always_gains():
    assert [rules.moved(1200, played, 1009, 1) for played in (0, 10, 500)] == [1250, 1219, 1206]
    assert rules.moved(2400, 500, 1009, rules.worth(0, 3600)) == 2401


def test_the_commonest_idea_is_not_taken_for_the_weakest():
    def hands(idea, count, hints=0, solved=True):
        return [SimpleNamespace(idea=idea, hints=hints, solved=solved)] * count

    usual = hands("keep", 16) + hands("keep", 4, solved=False)
    assert weakness(usual + hands("divide", 3, hints=1) + hands("divide", 1)) == ("divide", 3, 4)
    assert weakness(usual[:16]) is None


def test_a_level_curve_can_be_drawn():
    assert curve.picture([100, 100]).startswith(b"\x89PNG")


def test_simulated_players_are_ranked_and_meet_hands_at_their_level():
    crowd = simulation.simulate(players=80, hands=60, seed=1)
    assert simulation.spearman(crowd) >= 0.9
    for group in simulation.tenths(crowd)[1:-1]:
        assert 0.65 <= simulation.unaided(group, slice(simulation.SETTLED, None)) <= 0.85
