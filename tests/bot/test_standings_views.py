"""Messages that name more players than Discord has room for, and the calendar's colours."""

import io
from datetime import UTC, datetime

import pytest
from PIL import Image, ImageColor

from bot.games.daily.reminders import Reminder
from bot.games.daily.standings import Day
from bot.store.records import Place, Post, Round
from bot.views import calendar, cards, layout, mentions, reminders, week
from bot.views.reply import Panel, Reply

NOW = datetime(2026, 6, 1, tzinfo=UTC)
IDS = range(10**18, 10**18 + 1000)


def podium(sizes, rest_of_post):
    """The text of a podium whose places have so many players, all with awkward names."""
    places, rank = [], 1
    for size in sizes:
        places.append(Place(rank, 151 - rank, size, tuple(IDS[rank - 1 :][:size])))
        rank += size
    post = Reply(week.podium("2026-W22", places), Panel("x" * rest_of_post))
    post = mentions.resolved(post, {id: f"*_{id % 1000}_*" * 3 for id in IDS}, {})
    assert layout.fits(post)
    return post.texts()[0], layout.to_send(post)


def test_a_tie_that_fits_is_named_and_pinged_in_full():
    said, sent = podium([60], 1500)
    assert (said.count("<@"), len(sent["allowed_mentions"].users)) == (60, 60)
    assert ("other" in said, sent["files"]) == (False, [])


@pytest.mark.parametrize("rest_of_post", [1, 1500, 3400])
def test_of_a_larger_tie_the_rest_are_counted(rest_of_post):
    said, sent = podium([1000], rest_of_post)
    assert f"and {1000 - said.count(',') - 1} others · 150 points" in said
    assert said.count("<@") <= len(sent["allowed_mentions"].users) <= 100


def test_a_crowd_in_second_place_costs_no_line_of_the_podium():
    said, sent = podium([1, 199], 1500)
    _, first, second, week_of = said.splitlines()
    assert (first[0], week_of.startswith("-# The week of")) == ("🥇", True)
    assert second.endswith(f"and {199 - second.count(',') - 1} others · 149 points")
    assert sent["files"][0].fp.read().count(b"*_199_*") == 3


def test_a_reminder_pings_as_many_as_discord_allows():
    post, round = Post(1, 152, "reminder", 2, NOW), Round(1, 152, NOW, NOW)
    reply = reminders.reminder(Reminder(post, round, IDS))
    [said] = mentions.resolved(reply, dict.fromkeys(IDS, "Ada"), {}).texts()
    assert reply.pings == tuple(f"<@{id}>" for id in IDS[:100])
    assert f"and {1000 - said.count('<@')} others" in said
    assert (1970 < len(said) <= 2000, "Ada" in said) == (True, False)


def test_the_calendar_shades_each_day_by_its_points():
    days = [Day(152, 0, False), *(Day(153 + n, p, True) for n, p in enumerate([0, 30, 31, 60]))]
    picture = Image.open(io.BytesIO(calendar.picture(days))).convert("RGB")
    expected = cards.FELT, cards.SHADOW, calendar.SHADES[1], cards.PAPER, cards.GOLD
    for column, colour in enumerate(expected):
        left = calendar.MARGIN + column * (calendar.WIDTH + calendar.GAP)
        drawn = picture.getpixel((left + 6, calendar.MARGIN + calendar.HEIGHT // 2))
        assert drawn == pytest.approx(ImageColor.getrgb(colour), abs=6)
