import asyncio

import pytest

from bot.commands import responding
from bot.games import solving
from bot.workers import BusyError
from solver import Puzzle, solve
from solver.front_end import fingerprint, ungrouped
from tests.bot.commands.scene import Seen, parts, text
from tests.loopback.game import HOPELESS


async def test_the_famous_hand(scene):
    seen = await scene.ada.slash("solve", puzzle="3 3 8 8")
    assert seen.text == (
        "### 3 3 8 8 = 24\n**1.** 8 ÷ (3 − 8 ÷ 3)\nThat is the only solution.\n"
        "-# 24 game · operators + − × ÷ · every number once"
    )
    assert not seen.private

    steps = await scene.ben.press(seen, "Show steps")
    assert steps.private
    assert steps.text.splitlines()[1:5] == [
        "8 ÷ 3 = 8/3",
        "3 − 8/3 = 1/3",
        "8 ÷ (1/3) = 24",
        "🧠 **Through a fraction**",
    ]


async def test_a_private_reply_and_a_dm(scene):
    assert (await scene.ada.slash("solve", puzzle="3，3、8 8", private=True)).private
    alone = Seen(await scene.env.create_user("Cy").slash("solve", puzzle="A 5 5 5"))
    assert "(5 − 1 ÷ 5) × 5" in alone.text


async def test_more_goes_on_for_ten_pages_through_a_restart(scene):
    seen = await scene.ada.slash("solve", puzzle="1..6 = 30")
    await scene.restart()
    found = set()
    for _ in range(9):
        found |= {line.split("** ")[1] for line in seen.text.splitlines() if line[:2] == "**"}
        seen = await scene.ben.press(seen, "More")
    assert len(found) == 45
    assert "**50.**" in seen.text
    assert "There are more, but 50 is as many as I show." in seen.text
    assert seen.buttons == ["Back", "Show steps"]


@pytest.mark.parametrize(
    "options",
    [
        {"puzzle": "-3 1/2 .25 8 2 = -1/2"},
        {"puzzle": "1..9", "game": "komachi", "operators": "+-*/", "leading_minus": True},
        {"puzzle": "4444 = 8", "game": "fours"},
        {"puzzle": "3 3 8 8", "operators": "+ - * / square", "unary": "0-2", "subset": True},
    ],
)
async def test_the_buttons_keep_the_puzzle_and_its_rules(scene, options):
    first = await scene.ada.slash("solve", **options)
    second = await scene.ada.press(first, "More")
    assert "**6.**" in second.text
    assert (await scene.ada.press(second, "Back")).text == first.text
    assert (await scene.ada.press(first, "Show steps")).text.count("🧠") == 5


async def test_an_impossible_hand_gets_the_nearest_value(scene):
    seen = await scene.ada.slash("solve", puzzle="1 1 1 1")
    assert "This is impossible: I have ruled out every way." in seen.text
    assert "The closest possible is **4**, 20 away" in seen.text
    assert seen.buttons == []


async def test_with_operators_that_reach_the_cap_none_is_no_proof(scene):
    seen = await scene.ada.slash("solve", puzzle="1 1 = 7", operators="+ ^")
    assert "There is no solution within the limits." in seen.text
    assert "more than 200 digits" in seen.text
    assert "The closest possible is **2**" in seen.text


async def test_countdown_is_shown_in_steps(scene):
    seen = await scene.ada.slash("solve", puzzle="25 50 75 100 3 6", game="countdown", target="952")
    assert seen.text.count("= 952\n") == 3
    assert "\n🧠 **Adjust before multiplying**\n" in seen.text.partition("**2.**")[0]
    assert all(line.count("=") <= 1 for line in seen.text.splitlines() if line[-1].isdigit())
    assert "That is all: 2 solutions." in seen.text
    assert "Countdown · operators + − × ÷ · numbers may be left out" in seen.text


async def test_running_out_of_time_is_not_called_impossible(scene, monkeypatch):
    monkeypatch.setattr(scene.bot.services.workers, "timeout", 0.05)
    monkeypatch.setattr("bot.workers.GRACE", 60)
    seen = await scene.ada.slash("solve", puzzle=HOPELESS)
    assert "Time ran out before I found a solution. There may still be one." in seen.text


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"puzzle": "3388"}, "did you mean 3 3 8 8?"),
        ({"puzzle": "1 2 3", "game": "countdown"}, "This game needs a target."),
        ({"puzzle": "3 3 8 8", "leading_minus": True}, "The option leading\\_minus is for"),
        ({"puzzle": "3 @everyone 8"}, "“@\u200beveryone”"),
        ({"puzzle": "3 a_b_c"}, "“a\\_b\\_c”"),
    ],
)
async def test_bad_input_gets_private_advice(scene, options, advice):
    seen = await scene.ada.slash("solve", **options)
    assert advice in seen.text
    assert seen.private


async def test_a_slow_result_is_deferred(scene, monkeypatch):
    async def slow(*arguments, search=scene.bot.services.workers.run):
        await asyncio.sleep(0.05)
        return await search(*arguments)

    monkeypatch.setattr(responding, "PATIENCE", 0)
    monkeypatch.setattr(scene.bot.services.workers, "run", slow)
    seen = await scene.ada.slash("solve", puzzle="3 3 8 8")
    assert [each.method for each in scene.env.http_requests[-2:]] == ["POST", "PATCH"]
    assert "8 ÷ (3 − 8 ÷ 3)" in seen.text


async def test_a_failure_after_a_public_thinking_is_private(scene, monkeypatch):
    async def busy(*_):
        await asyncio.sleep(0.05)
        raise BusyError

    monkeypatch.setattr(responding, "PATIENCE", 0)
    monkeypatch.setattr(scene.bot.services.workers, "run", busy)
    seen = await scene.ada.slash("solve", puzzle="3 3 8 8")
    assert seen.private
    assert "I'm busy" in seen.text
    assert scene.public == []


async def test_a_bug_behind_a_button_is_logged_and_owned_up_to(scene, monkeypatch, caplog):
    async def broken(*_):
        return solving.Page(None, "complete")

    seen = await scene.ada.slash("solve", puzzle="1..5")
    monkeypatch.setattr(scene.bot.services.workers, "run", broken)
    scene.expected_errors = 1
    sorry = await scene.ada.press(seen, "More")
    assert sorry.private
    assert "Something went wrong on my side" in sorry.text
    assert "TypeError" in caplog.text


async def test_autocomplete_offers_what_was_typed_first(scene):
    choices = await scene.ada.actor.autocomplete(scene.channel, "solve", "operators", "+ !")
    assert [choice["value"] for choice in choices[:2]] == ["+ !", "+ - * /"]


@pytest.mark.parametrize(("status", "said"), [("timeout", "Time ran out"), ("memory", "too large")])
async def test_a_page_turn_that_is_cut_short_keeps_the_page(scene, monkeypatch, status, said):
    async def too_slow(*_):
        return solving.Page((), status)

    first = await scene.ada.slash("solve", puzzle="1..6 = 30")
    monkeypatch.setattr(scene.bot.services.workers, "run", too_slow)
    note = await scene.ben.press(first, "More")
    assert (note.private, said in note.text) == (True, True)
    assert [text(message) for message in scene.public] == [first.text]


async def test_operators_that_leave_out_the_usual_four_get_private_advice(scene):
    seen = await scene.ada.slash("solve", puzzle="3 3 8 8", operators="square")
    assert seen.private
    assert "`operators` replaces + − × ÷. To keep them, give `+ - * / square`." in seen.text


async def test_a_range_leads_with_its_gaps_and_pages_through_its_solutions(scene):
    seen = await scene.ada.slash("solve", puzzle="1 2 3 4 = -1..30")
    assert seen.text.splitlines()[:4] == [
        "### 1 2 3 4 = −1..30",
        "**31 of 32** targets made.",
        "Impossible: 29",
        "The first gap is **29**.",
    ]
    assert [part["file"] for part in parts(seen.message) if "file" in part]
    await scene.restart()
    anew = await scene.ben.press(seen, "More")
    assert (anew.private, text(scene.public[0])) == (True, seen.text)
    last = await scene.ben.press(anew, "More")
    assert last.message.id == anew.message.id
    assert ("**30** = " in last.text, last.buttons) == (True, ["Back"])


async def test_a_range_tells_impossible_from_not_settled(scene, monkeypatch):
    async def cut_short(*_):
        return solving.Listing([(1, "2 − 1")], (2,), (3, 4, 5), 2)

    monkeypatch.setattr(scene.bot.services.workers, "run", cut_short)
    seen = await scene.ada.slash("solve", puzzle="1 2 = 1..5")
    assert "Impossible: 2\nNot settled in time: 3..5" in seen.text


async def test_the_pages_of_a_range_come_from_one_search(scene, monkeypatch):
    first = await scene.ada.slash("solve", puzzle="1 2 3 4 = -1..30")
    monkeypatch.setattr(scene.bot.services.workers, "run", None)
    second = await scene.ben.press(first, "More")
    assert (second.message.id, "**31 of 32**" in second.text) == (first.message.id, True)
    assert (await scene.ben.press(second, "Back")).text == first.text


async def test_no_solution_names_the_limit_and_how_to_raise_it(scene):
    seen = await scene.ada.slash("solve", puzzle="0 0 0 0", operators="+ - * / !")
    assert "The limit on unary operators (!) is 2 in all.\n-# Raise it with the option" in seen.text
    seen = await scene.ada.slash("solve", puzzle="0 0 0 0", operators="+ - * / !", unary="0-6")
    assert "(0! + 0! + 0! + 0!)!" in seen.text


@pytest.mark.parametrize(
    ("puzzle", "game", "lead"),
    [
        ("50 2 4 6 7 8 = 657", "countdown", "650 + 7 = 657"),
        ("4444 = 19", "fours", "4! − 4 − 4 ÷ 4"),
    ],
)
async def test_it_leads_with_what_a_person_would_find(scene, puzzle, game, lead):
    seen = await scene.ada.slash("solve", puzzle=puzzle, game=game)
    assert lead in seen.text.partition("**2.**")[0]


def every_page(puzzle):
    pages = [solving.search(puzzle, 0, True, 60)]
    while pages[-1].status == "more":
        pages.append(solving.search(puzzle, len(pages), True, 60))
    return [each for page in pages for each in page.solutions]


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle.parse("2 4 6 8"),
        Puzzle.parse("50 2 4 6 7 8 = 657", "countdown"),
        Puzzle.parse("4444 = 19", "fours", unary="0-2"),
        Puzzle.parse("1..5 = 10", ordered=True),
    ],
    ids=str,
)
def test_the_pages_repeat_and_lose_nothing(puzzle):
    shown = sorted(fingerprint(each, puzzle) for each in every_page(puzzle))
    assert shown == sorted(fingerprint(each, puzzle) for each in solve(puzzle))
    assert shown


def test_a_regrouping_is_put_off_until_all_else_has_been_shown():
    groups = list(map(ungrouped, every_page(Puzzle.parse("1..5 = 10", ordered=True))))
    different = len(set(groups))
    assert len(set(groups[:different])) == different < len(groups)


async def test_a_search_that_cannot_fit_says_so(scene, monkeypatch):
    async def too_large(*_):
        raise MemoryError

    monkeypatch.setattr(scene.bot.services.workers, "run", too_large)
    assert "needs more memory" in (await scene.ada.slash("solve", puzzle="1..9 = 1..999")).text
