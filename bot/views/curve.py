"""Draws a rating's curve. It has no words, so it serves every language."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from bot.views.cards import FELT, GOLD, PAPER, SHADOW

WIDTH, HEIGHT, MARGIN, SCALE_COLUMN = 588, 220, 26, 90  # pixels
ZOOM = 2  # enough to smooth a line


def picture(ratings: Sequence[int]) -> bytes:
    """A PNG of two or more ratings, with the lowest and the highest marked."""
    table = Image.new("RGB", (WIDTH * ZOOM, HEIGHT * ZOOM), FELT)
    draw, font = ImageDraw.Draw(table), ImageFont.load_default(26 * ZOOM)
    low, high = min(ratings), max(ratings)
    left, right = SCALE_COLUMN * ZOOM, (WIDTH - MARGIN) * ZOOM

    def height(rating: int) -> float:
        share = (high - rating) / (high - low) if high > low else 0.5
        return (MARGIN + share * (HEIGHT - 2 * MARGIN)) * ZOOM

    for rating in low, high:
        draw.line([(left, height(rating)), (right, height(rating))], SHADOW, 2 * ZOOM)
        draw.text((left - 12 * ZOOM, height(rating)), str(rating), PAPER, font, "rm")
    step = (right - left) / (len(ratings) - 1)
    points = [(left + index * step, height(rating)) for index, rating in enumerate(ratings)]
    draw.line(points, GOLD, 4 * ZOOM, joint="curve")
    draw.circle(points[-1], 8 * ZOOM, PAPER)
    file = io.BytesIO()
    table.reduce(ZOOM).quantize(32, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()
