from bot.games.daily import dealing
from bot.games.daily.service import Daily
from solver import Puzzle, difficulty


async def test_three_years_of_hands_keep_to_their_bands_and_rest(workers):
    ranking, days = await workers.ranking(), []
    for day in range(1100):
        days.append(dealing.deal(day, ranking, [c for hands in days[-120:] for c in hands]))
    place = {cards: 100 * n / len(ranking) for n, cards in enumerate(ranking)}
    for easy, medium, hard in days:
        assert place[easy] < 30
        assert 59.9 < place[medium] < 80
        assert place[hard] > 86.9
    assert not dealing.NEVER_DEALT & {cards for hands in days for cards in hands}


async def test_the_ranking_is_every_solvable_hand_by_difficulty(workers):
    ranking = await workers.ranking()
    ratings = [difficulty(Puzzle.parse(str(list(cards)))) for cards in ranking[::50]]
    assert len(set(ranking)) == 1362
    assert ratings == sorted(ratings)


async def test_no_hand_returns_within_120_days_in_whatever_order_days_are_dealt(world):
    days = [*range(60, 121), *range(60)]
    cards = [hand.cards for day in days for hand in await world.daily.hands(day)]
    assert len(set(cards)) == 3 * 121


async def test_a_new_model_does_not_rewrite_a_dealt_day(world, monkeypatch):
    before = [hand.cards for hand in await world.daily.hands(5)]
    monkeypatch.setattr(dealing, "BANDS", dealing.BANDS[::-1])
    later = Daily(world.services)
    assert [hand.cards for hand in await later.hands(5)] == before
