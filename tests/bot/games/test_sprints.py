"""The sprint's rules, and its rows in both databases."""

import asyncio
import random
from datetime import timedelta

import pytest

from bot.games import hands
from bot.games.errors import RefusedError
from bot.games.sprint import BAND, Move, Sprints, Turn, deal
from bot.store import privacy, servers
from tests.bot.games.world import ADA, CLUB


@pytest.fixture
def game(world):
    return world.services.one(Sprints)


def turn(sprint):
    return Turn(sprint.sprint_id, sprint.place, sprint.score, sprint.ends_at)


async def played(game, move, score):
    sprint = await game.start(move, 1, ())
    for _ in range(score):
        sprint = await game.advance(move, turn(sprint), (), solved=True)
    return sprint


async def rows(world):
    async with world.database.read() as db:
        export = await privacy.export_user(db, ADA)
    return {table: len(found) for table, found in export.items() if found}


async def test_hands_grow_harder_and_none_is_barred_or_comes_twice(workers, monkeypatch):
    monkeypatch.setattr("bot.games.sprint.random", random.Random(24))
    ranking, dealt = await workers.chore(hands.ranking), []
    barred = {(cards, 24) for cards in ranking[::20]}
    for _ in range(3 * BAND):
        dealt.append(deal(ranking, dealt, barred))
    places = [*map(ranking.index, dealt)]
    assert len(set(places)) == len(places)
    assert all(place % 20 for place in places)
    assert places[:18] == sorted(places[:18])
    assert places[0] < 100 < 1000 < min(places[19:])


@pytest.mark.parametrize("solved", [True, False], ids=["solve", "skip"])
async def test_moves_made_at_once_count_once(game, clock, solved):
    move = Move(ADA, CLUB, clock())
    first = turn(await played(game, move, 0))
    after = await asyncio.gather(*(game.advance(move, first, (), solved=solved) for _ in range(3)))
    assert set(after) == {await game.get(ADA, 1)}
    assert (after[0].place, after[0].score) == (1, solved)


@pytest.mark.parametrize(("seconds", "score"), [(179.999, 1), (180, 0)])
async def test_lateness_goes_by_when_a_move_was_made(game, clock, seconds, score):
    first = turn(await played(game, Move(ADA, CLUB, clock()), 0))
    move = Move(ADA, CLUB, clock() + timedelta(seconds=seconds))
    clock.advance(minutes=4)
    assert (await game.advance(move, first, (), solved=True)).score == score


async def test_a_new_week_starts_afresh_and_rows_do_not_pile_up(world, game, clock):
    await played(game, Move(ADA, CLUB, clock()), 3)
    clock.advance(days=7)
    assert await game.this_week(CLUB, ADA) == ([], None)
    await played(game, Move(ADA, CLUB, clock()), 1)
    _, own = await game.this_week(CLUB, ADA)
    assert (own.points, await game.best(ADA)) == (1, 3)
    assert await rows(world) == {"sprints": 1, "scores": 1, "players": 1}


async def test_outside_a_server_only_the_sprint_is_stored(world, game, clock):
    await played(game, Move(ADA, None, clock()), 1)
    assert await rows(world) == {"sprints": 1}


async def test_a_servers_board_can_expire_and_the_personal_best_outlives_it(world, game, clock):
    await played(game, Move(ADA, CLUB, clock()), 2)
    async with world.database.write() as db:
        assert CLUB in await servers.presence(db)
        await privacy.erase_server(db, CLUB)
    assert (await rows(world), await game.best(ADA)) == ({"sprints": 1}, 2)


async def test_a_tap_after_deleting_ones_data_stores_nothing(world, game, clock):
    move = Move(ADA, CLUB, clock())
    sprint = await played(game, move, 1)
    async with world.database.write() as db:
        await privacy.erase_user(db, ADA)
    with pytest.raises(RefusedError):
        await game.advance(move, turn(sprint), (), solved=True)
    assert await rows(world) == {}
