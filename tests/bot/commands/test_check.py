import asyncio
import sys
from types import SimpleNamespace

import pytest


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"expression": "8/(3-8/3)", "puzzle": "3 3 8 8"}, "✅ Correct: 8 ÷ (3 − 8 ÷ 3) = 24"),
        ({"expression": "2*2*2"}, "🧮 2 × 2 × 2 makes 8, using 2 2 2."),
        ({"expression": "8+8+3+3", "puzzle": "3 3 8 8"}, "❌ That makes 22, not 24."),
        (
            {"expression": "123+4-5+67-89", "puzzle": "1..9", "game": "komachi"},
            "✅ Correct: 123 + 4 − 5 + 67 − 89 = 100",
        ),
    ],
)
async def test_verdicts(scene, options, said):
    seen = await scene.ada.slash("check", **options)
    assert seen.text.splitlines()[0] == said
    assert not seen.private


async def test_a_missing_bracket_gets_a_caret(scene):
    seen = await scene.ada.slash("check", expression="8/(3-8/3", puzzle="3 3 8 8")
    assert seen.private
    assert seen.text.count("8/(3-8/3") == 1
    assert "^\n```" in seen.text


@pytest.mark.parametrize("typed", ["``` @everyone ```", "<@1> **x** " * 500, "`"])
async def test_what_was_typed_stays_text(scene, typed):
    seen = await scene.ada.slash("check", expression=typed)
    prose = "".join(seen.text.split("```")[::2])
    assert seen.text.count("```") % 2 == 0
    assert "@everyone" not in prose
    assert "<@" not in prose


async def test_rules_without_a_puzzle_are_not_ignored(scene):
    seen = await scene.ada.slash("check", expression="1+2", target="24")
    assert seen.text == "To use `target`, give the numbers too, as `puzzle`."


async def test_a_verdict_that_is_not_ready_in_time_stays_private(scene, monkeypatch):
    async def run_out(tasks, timeout):  # noqa: ASYNC109 (the signature of asyncio.wait)
        """The simulator's clock stands still while a thread works."""

    hurried = SimpleNamespace(**vars(asyncio) | {"wait": run_out})
    monkeypatch.setattr(sys.modules["bot.commands.check"], "asyncio", hurried)
    seen = await scene.ada.slash("check", expression="1+2")
    assert seen.private
    assert "makes 3" in seen.text
