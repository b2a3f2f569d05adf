import pytest

from tests.bot.commands.scene import Seen
from tests.loopback.payloads import walk


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"expression": "8/(3-8/3)", "puzzle": "3 3 8 8"}, "✅ Correct: 8 ÷ (3 − 8 ÷ 3) = 24"),
        ({"expression": "2*2*2"}, "🧮 2 × 2 × 2 makes 8, using 2 2 2."),
        ({"expression": "8+8+3+3", "puzzle": "3 3 8 8"}, "❌ That makes 22, not 24."),
        ({"expression": "8-3=5", "puzzle": "3 3 8 8"}, "👍 Right so far. That leaves 5, 3 and 8."),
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


@pytest.mark.parametrize("typed", ["``` @everyone ```", "<@1> **x** " * 40, "`"])
async def test_what_was_typed_stays_text(scene, typed):
    seen = await scene.ada.slash("check", expression=typed)
    prose = "".join(seen.text.split("```")[::2])
    assert seen.text.count("```") % 2 == 0
    assert "@everyone" not in prose
    assert "<@" not in prose


async def test_rules_without_a_puzzle_are_not_ignored(scene):
    seen = await scene.ada.slash("check", expression="1+2", target="24")
    assert seen.text == "To use `target`, give the numbers too, as `puzzle`."


async def test_check_this_judges_anybodys_message_in_private_and_scores_nothing(known):
    async def check_this(said):
        message = await known.ben.actor.send(known.channel, said)
        return Seen(await known.ada.actor.context_menu(known.channel, "Check this", message))

    seen = await check_this("||6/(1-3/4)||")
    assert seen.private
    assert seen.text.startswith("✅ Correct: 6 ÷ (1 − 3 ÷ 4) = 24")
    assert "This round: 0 points" in (await known.ada.slash("daily")).text
    assert "makes 49/2" in (await check_this("7*7/2")).text
    assert (await check_this("good morning")).text.startswith("I see no arithmetic")


async def test_every_text_option_has_a_length_limit(scene):
    tree = [command.to_dict(scene.bot.tree) for command in scene.bot.tree.get_commands()]
    free = [part for part in walk(tree) if part.get("type") == 3 and "required" in part]
    assert [each["name"] for each in free if not each.get("choices", each.get("max_length"))] == []
    assert len(free) > 10
