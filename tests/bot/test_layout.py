"""Whatever a view returns, Discord takes it."""

import pytest

from bot.views import layout, mentions
from bot.views.reply import Beside, Button, Form, Panel, Reply, Upload
from bot.views.words import mentions as players
from solver.games import GAMES
from tests.loopback.payloads import walk


def sent(reply):
    return list(walk(layout.to_send(reply)["view"].to_components()))


def fitted(reply, names=()):
    """Its texts, and the file that has them in full."""
    shown = mentions.resolved(reply, dict(names), {})
    assert layout.fits(shown)
    files = [each.data.decode() for each in shown.flat() if isinstance(each, Upload)]
    return shown.texts(), "".join(files)


def test_too_much_text_is_cut_from_the_longest_paragraphs_at_the_end_of_a_line():
    long = "\n".join(["🟩 a line"] * 1000)
    (heading, first, second, end), file = fitted(Reply("### Heading", Panel(long, long), "The end"))
    assert (heading, end) == ("### Heading", "The end")
    assert first == second
    assert first.endswith(f"a line\n-# …and {1000 - first.count('🟩')} more lines")
    assert len((heading + first + second + end).encode("utf-16-le")) // 2 > 3900
    assert file.count("🟩 a line") == 2000


def test_a_cut_never_leaves_a_code_block_open():
    (code, _), _ = fitted(Reply("```\n" + "@\n" * 240 + "```", ("x" * 99 + "\n") * 99))
    assert code.count("```") == 2


def test_a_long_list_of_players_names_as_many_as_fit_and_a_file_has_them_all():
    names = {id: f"*_player_*{id}*_" for id in range(200)}
    [said, solutions], file = fitted(
        Reply(f"By {players(names)}.", "a\n" * 49 + "a"), names.items()
    )
    assert said.endswith(f" and {200 - said.count('player')} others.")
    assert (len(said) > 3800, solutions.count("a")) == (True, 50)
    assert all(name in file for name in names.values())


def test_a_list_that_fits_is_whole():
    names = {id: f"p{id}" for id in range(200)}
    [said], file = fitted(Reply(players(names)), names.items())
    assert (said.count("p"), said.endswith("p198 and p199"), file) == (200, True, "")


async def test_too_many_blocks_and_too_long_a_label():
    hands = [Beside("hand", Button("x" * 99, f"id{n}")) for n in range(20)]
    parts = [part for part in sent(Reply("top", Panel(*hands))) if "type" in part]
    assert 37 < len(parts) <= 40
    assert {part["label"] for part in parts if "label" in part} == {"x" * 79 + "…"}


async def test_only_what_is_meant_to_ping_does_also_in_an_edit():
    reply = Reply("<@&7> <@8> <@9> @everyone", pings=["<@&7>", "<@8>"])
    allowed = layout.to_edit(reply)["allowed_mentions"].to_dict()
    assert (allowed["parse"], allowed["roles"], allowed["users"]) == ([], [7], [8])
    assert fitted(reply, {8: "Ada", 9: "Ben"}.items())[0] == ["<@&7> <@8> Ben @everyone"]


async def test_each_form_has_a_fresh_id_and_its_games_example():
    one, other = (layout.to_modal(Form("t", "a|1", "p", "1+", "komachi")) for _ in range(2))
    assert one.custom_id != other.custom_id
    assert "(" not in one.children[-1].description


def test_every_game_has_an_example_of_its_own():
    assert set(GAMES) <= set(layout.EXAMPLES)


def test_a_player_who_has_no_name_yet_stays_a_mention_and_typed_text_stays_as_it_is():
    reply = Reply("<@1> <@2> `/solve` `/nope`\n```\n<@1> `/solve`\n```")
    shown = mentions.resolved(reply, {1: "Ada"}, {"solve": 5})
    assert shown.texts() == ["Ada <@2> </solve:5> `/nope`\n```\n<@1> `/solve`\n```"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("# Big", "\\# Big"),
        ("1. First", "1\\. First"),
        ("[a](b)", "\\[a](b)"),
        ("discord.gg/x", "discord.\u200bgg/x"),
        ("a\u202eb\nc", "abc"),
        ("שלום", "\u2068שלום\u2069"),
        ("x" * 32, "x" * 23 + "…"),
    ],
)
def test_a_name_is_inert(name, shown):
    assert mentions.inert(name) == shown
