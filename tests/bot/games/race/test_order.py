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
    races = Races(Services(database, workers, clock), lambda: asyncio.sleep(0, set()))
    news = await races.advance(await races.start(Race(CHANNEL, 2, 3, ADA, "24", 1, 60, 1, clock())))
    await races.delivered(news, time_snowflake(clock()))
    return races


def answer(races, player, sent):
    race = races.running[CHANNEL]
    verdict = check(rules.puzzle_of(race), race.best)
    return races.enter(race, player, time_snowflake(sent) + player, verdict)


async def scores(races, clock):
    clock.now = races.running[CHANNEL].due_at
    news = await races.advance(races.running[CHANNEL])
    return rules.totals(news.race, news.entries)


async def test_the_answer_sent_first_wins_though_it_arrives_second(races, clock):
    clock.advance(seconds=10)
    await answer(races, ADA, clock())
    result = await answer(races, BEN, clock() - timedelta(seconds=1))
    assert result.entry.milliseconds == 9000
    assert await scores(races, clock) == {BEN: 1}


async def test_two_answers_in_one_millisecond_give_one_winner(races, clock):
    await asyncio.gather(answer(races, BEN, clock()), answer(races, ADA, clock()))
    assert await scores(races, clock) == {ADA: 1}


async def test_lateness_goes_by_when_the_answer_was_sent(races, clock):
    deadline = clock() + timedelta(seconds=60)
    clock.advance(seconds=62)
    assert (await answer(races, ADA, deadline + timedelta(milliseconds=1))).kind == "late"
    assert (await answer(races, BEN, deadline)).kind == "entered"
    assert await scores(races, clock) == {BEN: 1}


async def test_two_processes_take_each_step_once(races, clock):
    other = Races(Services(races.database, races.workers, clock), lambda: asyncio.sleep(0, set()))
    await other.refresh()
    clock.advance(seconds=63)
    taken = await asyncio.gather(*(each.advance(each.running[CHANNEL]) for each in (races, other)))
    assert sum(news is not None for news in taken) == 1
