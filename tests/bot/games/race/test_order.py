"""Answers that reach the bot out of order, or at once."""

import asyncio
from datetime import timedelta

import pytest
from discord.utils import time_snowflake

from bot.games.race import rules
from bot.games.race.service import Races
from bot.services import Services
from bot.store.races import Race
from solver import check

CHANNEL, ADA, BEN = 1, 11, 12


@pytest.fixture
async def races(database, workers, clock):
    races = Races(Services(database, workers, clock))
    race = await races.start(Race(CHANNEL, 2, 3, ADA, "24", 1, 60, 1, clock()))
    clock.now = race.due_at
    await races.delivered((await races.advance(race)).race, time_snowflake(clock()))
    return races


def answer(races, player, sent):
    race = races.running[CHANNEL]
    verdict = check(rules.puzzle_of(race), race.best)
    return races.enter(race, 1, player, time_snowflake(sent) + player, verdict)


async def scores(races, clock):
    clock.now = races.running[CHANNEL].due_at
    final = await races.advance(races.running[CHANNEL])
    return rules.scores(final.race, final.entries, 1)


async def test_the_answer_sent_first_wins_though_it_arrives_second(races, clock):
    clock.advance(seconds=10)
    await answer(races, ADA, clock())
    result = await answer(races, BEN, clock() - timedelta(seconds=1))
    assert result.best.milliseconds == 9000
    assert await scores(races, clock) == {BEN: 3, ADA: 2}


async def test_two_answers_in_one_millisecond_take_two_places(races, clock):
    await asyncio.gather(answer(races, BEN, clock()), answer(races, ADA, clock()))
    assert await scores(races, clock) == {ADA: 3, BEN: 2}


async def test_lateness_goes_by_when_the_answer_was_sent(races, clock):
    deadline = clock() + timedelta(seconds=60)
    clock.advance(seconds=62)
    assert (await answer(races, ADA, deadline + timedelta(milliseconds=1))).ruling == "late"
    assert (await answer(races, BEN, deadline)).ruling == "entered"
    assert await scores(races, clock) == {BEN: 3}


async def test_two_processes_take_each_step_once(races, database, workers, clock):
    other = Races(Services(database, workers, clock))
    await other.refresh()
    clock.advance(seconds=63)
    taken = await asyncio.gather(*(each.advance(each.running[CHANNEL]) for each in (races, other)))
    assert sum(each is not None for each in taken) == 1


async def test_a_right_answer_at_the_last_moment_still_leaves_ten_seconds(races, clock):
    clock.advance(seconds=59)
    await answer(races, ADA, clock())
    clock.advance(seconds=9)
    assert (await answer(races, BEN, clock())).points == 2
    clock.advance(seconds=2)
    assert (await answer(races, 13, clock())).ruling == "late"
