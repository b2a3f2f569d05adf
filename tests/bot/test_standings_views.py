"""Messages that name more players than Discord has room for, and the calendar's colours."""

import io
from datetime import UTC, datetime

import pytest
from PIL import Image, ImageColor

from bot.games.daily.reminders import Reminder
from bot.games.daily.standings import Day
from bot.store.records import Place, Post, Round
from bot.views import calendar, cards, layout, reminders, week
from bot.views.reply import Panel, Reply

NOW = datetime(2026, 6, 1, tzinfo=UTC)
IDS = range(10**18, 10**18 + 1000)


def podium(first, rest_of_post):
    places = [Place(1, 150, first, tuple(IDS[:first]))]
    return week.with_podium(Reply("post", Panel("x" * rest_of_post)), "2026-W22", places)


def test_a_tie_that_fits_is_named_and_pinged_in_full():
    post = podium(60, 1500)
    assert len(post.pings) == 60
    assert all(ping in post.texts()[1] for ping in post.pings)
    assert "other" not in post.texts()[1]


@pytest.mark.parametrize("rest_of_post", [1, 1500, 3400])
def test_of_a_larger_tie_the_rest_are_counted(rest_of_post):
    post = podium(1000, rest_of_post)
    assert f"and {1000 - len(post.pings)} others · 150 points" in post.texts()[1]
    assert len(post.pings) <= layout.MOST_PINGS
    assert sum(map(len, post.texts())) <= layout.MOST_TEXT


def test_a_reminder_pings_as_many_as_discord_allows():
    post, round = Post(1, 152, "reminder", 2, NOW), Round(1, 152, NOW, NOW)
    reply = reminders.reminder(Reminder(post, round, IDS))
    [said] = reply.texts()
    assert reply.pings == tuple(f"<@{id}>" for id in IDS[:100])
    assert (said.endswith("and 900 others"), len(said) < layout.MOST_TEXT) == (True, True)


def test_the_calendar_shades_each_day_by_its_points():
    days = [Day(152, 0, False), *(Day(153 + n, p, True) for n, p in enumerate([0, 30, 31, 60]))]
    picture = Image.open(io.BytesIO(calendar.picture(days))).convert("RGB")
    expected = cards.FELT, cards.SHADOW, calendar.SHADES[1], cards.PAPER, cards.GOLD
    for column, colour in enumerate(expected):
        left = calendar.MARGIN + column * (calendar.WIDTH + calendar.GAP)
        drawn = picture.getpixel((left + 6, calendar.MARGIN + calendar.HEIGHT // 2))
        assert drawn == pytest.approx(ImageColor.getrgb(colour), abs=6)
