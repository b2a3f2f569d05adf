"""Members who pose at the same moment have each passed the first look at the limits."""

import asyncio

import pytest

from bot.games.challenge.proving import Proof
from bot.games.challenge.service import MOST_OPEN, Challenges
from bot.games.errors import RefusedError
from solver import Puzzle
from tests.bot.games.world import CLUB


@pytest.mark.parametrize(
    ("posed", "allowed"),
    [
        ([(1, "1 2 = 3"), (1, "1 3 = 4")], 1),
        ([(1, "1 2 = 3"), (2, "2 1 = 3")], 1),
        ([(user, f"1 {user} = {user}") for user in range(2, MOST_OPEN + 4)], MOST_OPEN),
    ],
    ids=["one member", "one puzzle", "one server"],
)
async def test_the_limits_hold_under_the_lock(world, posed, allowed):
    challenges = world.services.one(Challenges)
    posing = (
        challenges.pose(
            (id, CLUB, 2, user), Puzzle.parse(text), Proof({}, "complete", None), hours=1
        )
        for id, (user, text) in enumerate(posed)
    )
    results = await asyncio.gather(*posing, return_exceptions=True)
    assert sum(isinstance(each, RefusedError) for each in results) == len(posed) - allowed
    assert len(challenges.open_in(CLUB)) == allowed
