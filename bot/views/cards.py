"""Draw hands as rows of playing cards.

The picture has no words, so one serves every language, and it brings its own green table, so it
reads the same on a light screen and a dark one.
"""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]

FELT, SHADOW, PAPER = "#17654a", "#0f4a36", "#fffdf7"
BLACK, RED, GOLD = "#1d2230", "#c8202f", "#ffcb45"
CARD_WIDTH, CARD_HEIGHT, GAP, MARGIN, STAR_COLUMN = 132, 172, 14, 22, 56
RANKS = {1: "A", 11: "J", 12: "Q", 13: "K"}

# Pillow does not smooth the edges of shapes, so they are drawn this much larger and then shrunk.
ZOOM = 3


def picture(hands: Sequence[Sequence[int]]) -> bytes:
    """A PNG with a row of cards for each hand. Three hands get one, two and three stars."""
    starred = len(hands) == 3
    left = MARGIN + STAR_COLUMN * starred
    width = left + max(map(len, hands)) * (CARD_WIDTH + GAP) - GAP + MARGIN
    height = MARGIN + len(hands) * (CARD_HEIGHT + MARGIN)
    table = Image.new("RGB", (width * ZOOM, height * ZOOM), FELT)
    draw = ImageDraw.Draw(table)

    for row, hand in enumerate(hands):
        top = MARGIN + row * (CARD_HEIGHT + MARGIN)
        if starred:
            for star in range(row + 1):
                y = top + CARD_HEIGHT / 2 + (star - row / 2) * 46
                _fill(draw, STAR, (left / 2, y), 22, GOLD)
        lettered = all(1 <= number <= 13 for number in hand)
        for column, number in enumerate(hand):
            # Equal numbers get different suits, as they would from one deck.
            suit = (number + row + hand[:column].count(number)) % len(SUITS)
            rank = RANKS.get(number, "") if lettered else ""
            _card(draw, (left + column * (CARD_WIDTH + GAP), top), number, rank, suit)

    file = io.BytesIO()
    small = table.reduce(ZOOM).quantize(64, Image.Quantize.FASTOCTREE)
    small.save(file, "PNG", optimize=True)
    return file.getvalue()


def _card(draw: ImageDraw.ImageDraw, corner: Point, number: int, rank: str, suit: int) -> None:
    x, y = corner
    for drop, colour in (4, SHADOW), (0, PAPER):
        box = x, y + drop, x + CARD_WIDTH, y + drop + CARD_HEIGHT
        draw.rounded_rectangle([edge * ZOOM for edge in box], 14 * ZOOM, colour)

    ink, outlines = SUITS[suit]
    for outline in outlines:
        _fill(draw, outline, (x + 24, y + 25), 14, ink)
        _fill(draw, outline, (x + CARD_WIDTH - 24, y + CARD_HEIGHT - 25), -14, ink)
    _write(draw, rank, (x + CARD_WIDTH - 24, y + 25), 26, ink)
    size = min(88, 180 / len(str(number)))
    _write(draw, str(number), (x + CARD_WIDTH / 2, y + CARD_HEIGHT / 2), size, ink)


def _write(draw: ImageDraw.ImageDraw, text: str, centre: Point, size: float, ink: str) -> None:
    font = ImageFont.load_default(size * ZOOM)
    bold = round(size * ZOOM / 45)
    left, top, right, bottom = font.getbbox(text)
    corner = centre[0] * ZOOM - (left + right) / 2, centre[1] * ZOOM - (top + bottom) / 2
    draw.text(corner, text, ink, font, stroke_width=bold)


def _fill(
    draw: ImageDraw.ImageDraw, outline: list[Point], centre: Point, radius: float, ink: str
) -> None:
    """Fill an outline that spans -1 to 1. A negative radius turns it upside down."""
    x, y = centre
    draw.polygon([((x + dx * radius) * ZOOM, (y + dy * radius) * ZOOM) for dx, dy in outline], ink)


def _turn(points: int) -> list[float]:
    return [math.tau * point / points for point in range(points)]


def _disc(x: float, y: float) -> list[Point]:
    return [(x + 0.44 * math.sin(t), y + 0.44 * math.cos(t)) for t in _turn(32)]


def _heart(t: float) -> Point:
    height = 13 * math.cos(t) - 5 * math.cos(2 * t) - 2 * math.cos(3 * t) - math.cos(4 * t)
    return 0.95 * math.sin(t) ** 3, -(height + 2.5) / 15.5


HEART = [_heart(t) for t in _turn(64)]
SPADE = [(0.9 * x, -0.85 * y - 0.2) for x, y in HEART]
DIAMOND = [(0.0, -1.0), (0.78, 0.0), (0.0, 1.0), (-0.78, 0.0)]
STEM = [(0.0, -0.3), (0.12, 0.6), (0.38, 1.0), (-0.38, 1.0), (-0.12, 0.6)]
STAR = [
    (radius * math.sin(t), -radius * math.cos(t))
    for t, radius in zip(_turn(10), [1, 0.48] * 5, strict=True)
]
SUITS = [
    (BLACK, [SPADE, STEM]),
    (RED, [HEART]),
    (BLACK, [_disc(0, -0.54), _disc(-0.48, 0.18), _disc(0.48, 0.18), STEM]),
    (RED, [DIAMOND]),
]
