"""Whatever a view returns, Discord takes it."""

import pytest

from bot.views import layout, mentions
from bot.views.reply import Beside, Button, Form, Panel, Reply
from solver.games import GAMES
from tests.loopback.payloads import walk


def sent(reply):
    return list(walk(layout.to_send(reply)["view"].to_components()))


def texts(reply):
    return [part["content"] for part in sent(reply) if "content" in part]


async def test_too_much_text_is_cut_from_the_longest_paragraphs_at_the_end_of_a_line():
    long = "\n".join(["🟩 a line"] * 1000)
    heading, first, second, end = texts(Reply("### Heading", Panel(long, long), "The end"))
    assert (heading, end) == ("### Heading", "The end")
    assert first == second
    assert first.endswith("a line\n…")
    assert 3900 < len((heading + first + second + end).encode("utf-16-le")) // 2 <= 4000


async def test_a_cut_never_leaves_a_code_block_open():
    [cut] = texts(Reply("See:\n```\n" + "@everyone\n" * 1000 + "```"))
    assert (cut.count("```"), len(cut) <= 4000) == (2, True)


async def test_too_many_blocks_and_too_long_a_label():
    hands = [Beside("hand", Button("x" * 99, f"id{n}")) for n in range(20)]
    parts = [part for part in sent(Reply("top", Panel(*hands))) if "type" in part]
    assert 37 < len(parts) <= 40
    assert {part["label"] for part in parts if "label" in part} == {"x" * 78 + "…"}


async def test_only_what_is_meant_to_ping_does_also_in_an_edit():
    reply = Reply("<@&7> <@8> <@9> @everyone", pings=["<@&7>", "<@8>"])
    allowed = layout.to_edit(reply)["allowed_mentions"].to_dict()
    assert (allowed["parse"], allowed["roles"], allowed["users"]) == ([], [7], [8])
    assert mentions.players_in(reply) == {9}


async def test_each_form_has_a_fresh_id_and_its_games_example():
    one, other = (layout.to_modal(Form("t", "a|1", "p", "1+", "komachi")) for _ in range(2))
    assert one.custom_id != other.custom_id
    assert "(" not in one.children[-1].description


def test_every_game_has_an_example_of_its_own():
    assert set(GAMES) <= set(layout.EXAMPLES)


def test_a_player_who_has_no_name_yet_stays_a_mention_and_typed_text_stays_as_it_is():
    reply = Reply("<@1> <@2> `/solve` `/nope`\n```\n<@1> `/solve`\n```")
    shown = mentions.resolved(reply, {1: "Ada"}, {"solve": "</solve:5>"}.get)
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
