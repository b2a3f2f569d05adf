"""The one loop outlives any game's errors, and the health check sees them."""

import pytest

from bot.games.challenge.service import Challenges
from bot.games.daily.service import Daily
from bot.games.race.service import Races
from bot.hosting import health
from tests.bot.commands.scene import until


@pytest.mark.parametrize("game", [Races, Challenges, Daily])
async def test_an_unexpected_error_is_seen_and_outlived(scene, monkeypatch, caplog, game):
    async def broken(self):
        raise KeyError

    await scene.wait(11)
    assert (await health.checks(scene.bot))["scheduler"]
    with monkeypatch.context() as patch:
        patch.setattr(game, "refresh", broken)
        await scene.wait(11)
        assert not (await health.checks(scene.bot))["scheduler"]
    scene.expected_errors = scene.bot.scheduler.errors.total()
    assert "KeyError" in caplog.text

    await scene.ada.slash("race")
    await until(scene, "Round 1")
    await scene.wait(60)
    assert (await health.checks(scene.bot))["scheduler"]


async def test_an_error_in_drawing_a_post_is_seen_and_the_post_comes_later(scene, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("bot.views.challenge.post", None)
        await scene.ada.slash("challenge", puzzle="3 3 8 8")
    scene.expected_errors = 1
    await scene.wait(11)
    assert (scene.public, (await health.checks(scene.bot))["scheduler"]) == ([], False)
    await scene.restart(after=120)
    assert len(scene.public) == 1
