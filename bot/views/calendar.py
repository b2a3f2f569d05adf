"""Draws a player's last weeks as a calendar. It has no words, so it serves every language."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from bot.games.daily.schedule import date_of
from bot.games.daily.standings import Day
from bot.views.cards import BLACK, FELT, GOLD, PAPER, SHADOW, ZOOM

WIDTH, HEIGHT, GAP, MARGIN = 72, 52, 8, 18  # of a day, in pixels
FADED = "#7fb39f"
# By the least points: something solved, more than any one hand, and as much as all three.
SHADES = {1: "#8fd6ae", 31: PAPER, 60: GOLD}


def picture(days: Sequence[Day]) -> bytes:
    """A PNG with a row for each week. `days` run from a Monday to today."""
    rows = -(-len(days) // 7)
    size = 7 * (WIDTH + GAP) - GAP + 2 * MARGIN, rows * (HEIGHT + GAP) - GAP + 2 * MARGIN
    table = Image.new("RGB", (size[0] * ZOOM, size[1] * ZOOM), FELT)
    draw, font = ImageDraw.Draw(table), ImageFont.load_default(26 * ZOOM)
    for index, day in enumerate(days):
        row, column = divmod(index, 7)
        left, top = MARGIN + column * (WIDTH + GAP), MARGIN + row * (HEIGHT + GAP)
        box = [edge * ZOOM for edge in (left, top, left + WIDTH, top + HEIGHT)]
        draw.rounded_rectangle(box, 10 * ZOOM, _shade(day))
        if day is days[-1]:
            ring = [edge + 5 * ZOOM * side for edge, side in zip(box, (-1, -1, 1, 1), strict=True)]
            draw.rounded_rectangle(ring, 14 * ZOOM, outline=PAPER, width=3 * ZOOM)
        centre = (left + WIDTH / 2) * ZOOM, (top + HEIGHT / 2) * ZOOM
        ink, bold = (BLACK, 2) if day.points else (FADED, 0)
        draw.text(centre, str(date_of(day.number).day), ink, font, "mm", stroke_width=bold)
    file = io.BytesIO()
    table.reduce(ZOOM).quantize(64, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _shade(day: Day) -> str:
    """A missed round is a dark hollow, and a day with no round is bare table."""
    reached = [shade for least, shade in SHADES.items() if day.points >= least]
    return reached[-1] if reached else SHADOW if day.had_round else FELT
