import pytest

from bot.games.daily import bonus, dealing, schedule
from bot.games.daily.service import Daily
from bot.games.dealing import task
from bot.games.hands import ranking as ranked
from bot.store.records import Server
from bot.views.board import Board, fits
from solver import Puzzle, difficulty, solve


def test_three_years_of_hands_keep_to_their_bands_and_rest():
    ranking, days = ranked(), []
    for day in range(1100):
        days.append(dealing.deal(day, [c for hands in days[-120:] for c in hands]))
    place = {cards: 100 * n / len(ranking) for n, cards in enumerate(ranking)}
    for easy, medium, hard in days:
        assert place[easy] < 30
        assert 59.9 < place[medium] < 80
        assert place[hard] > 86.9
    assert not dealing.NEVER_DEALT & {cards for hands in days for cards in hands}


def test_the_ranking_is_every_solvable_hand_by_difficulty():
    ranking = ranked()
    difficulties = [difficulty(Puzzle.parse(str(list(cards)))) for cards in ranking[::50]]
    assert len(set(ranking)) == 1362
    assert difficulties == sorted(difficulties)


async def without_the_bonus(job, *arguments):
    """Dealing a hundred of them would take most of the test's time."""
    return ("five", Puzzle.parse("1 2 3 4")) if job is bonus.deal_bonus else job(*arguments)


async def test_no_hand_returns_within_120_days_in_whatever_order_days_are_dealt(world, monkeypatch):
    monkeypatch.setattr(world.workers, "chore", without_the_bonus)
    days = [*range(60, 121), *range(60)]
    cards = [hand.cards for day in days for hand in (await world.daily.deals.hands(day))[:3]]
    assert len(set(cards)) == 3 * 121


async def test_a_new_model_does_not_rewrite_a_dealt_day(world, monkeypatch):
    before = [hand.cards for hand in await world.daily.deals.hands(5)]
    monkeypatch.setattr(dealing, "BANDS", dealing.BANDS[::-1])
    later = Daily(world.services)
    assert [hand.cards for hand in await later.deals.hands(5)] == before


async def test_other_games_are_kept_off_the_hands_of_the_last_and_next_days(world, monkeypatch):
    today = schedule.today(Server(0), world.clock())
    await world.daily.deals.hands(today - 7)
    await world.daily.deals.look_ahead()
    reserved = world.daily.deals.barred()
    for day in today - 7, today, today + 1, today + 3:
        assert {task(hand.puzzle) for hand in await world.daily.deals.hands(day)} <= reserved
    monkeypatch.setattr("bot.games.daily.deals.DAYS_REMEMBERED", 1)
    for day in range(3):
        await world.daily.deals.hands(day)
    assert world.daily.deals.barred() == reserved


@pytest.mark.parametrize("day", range(360, 372))
def test_a_bonus_is_of_the_days_kind_has_a_board_and_four_to_twelve_solutions(day):
    kind, puzzle = bonus.deal_bonus(day, ())
    assert kind == ["five", "countdown", "komachi", "square"][day % 4]
    assert 4 <= len(list(solve(puzzle))) <= 12
    assert fits(Board("d", "p99999.3.3", puzzle))


def test_a_bonus_never_holds_a_hand_of_the_days_around_it():
    _, usual = bonus.deal_bonus(360, ())
    assert bonus.deal_bonus(360, (tuple(map(int, usual.numbers[:4])),))[1] != usual
