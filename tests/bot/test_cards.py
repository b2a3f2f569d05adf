import io
import itertools

import pytest
from PIL import Image, ImageColor

from bot.views.cards import GOLD, PAPER, picture

DAILY = [[1, 4, 6, 12], [2, 10, 11, 13], [3, 3, 8, 8]]


def patches(png, colour):
    """The top left corner of each large connected patch of about this colour."""
    image = Image.open(io.BytesIO(png)).convert("RGB")
    wanted, pixels = ImageColor.getrgb(colour), image.load()
    alike = {
        found
        for _, found in image.getcolors()
        if all(abs(a - b) < 20 for a, b in zip(found, wanted, strict=True))
    }
    left = {xy for xy in itertools.product(*map(range, image.size)) if pixels[xy] in alike}
    while left:
        patch = [left.pop()]
        for x, y in patch:
            beside = left & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            left -= beside
            patch += beside
        if len(patch) > {GOLD: 300, PAPER: 10_000}[colour]:
            yield tuple(map(min, zip(*patch, strict=True)))


@pytest.mark.parametrize(
    "hands",
    [DAILY, [[1, 2, 3, 4, 5], [4, 4, 4, 4]], [[100, 75, 50, 25, 6, 1]], [list(range(1, 10))]],
)
def test_each_hand_is_a_row_with_a_card_for_each_number(hands):
    tops = sorted(top for _, top in patches(picture(hands), PAPER))
    assert [len(list(row)) for _, row in itertools.groupby(tops)] == list(map(len, hands))


def test_three_hands_get_one_two_and_three_stars():
    png = picture(DAILY)
    height = Image.open(io.BytesIO(png)).height
    assert sorted(3 * top // height for _, top in patches(png, GOLD)) == [0, 1, 1, 2, 2, 2]


def test_a_lone_hand_gets_no_star():
    assert list(patches(picture(DAILY[:1]), GOLD)) == []


def test_every_number_has_its_own_face():
    numbers = [*range(14), 25, 50, 75, 100]
    assert len({picture([[number]]) for number in numbers}) == len(numbers)


def test_the_daily_picture_is_a_small_png_and_always_the_same():
    png = picture(DAILY)
    assert Image.open(io.BytesIO(png)).format == "PNG"
    assert len(png) < 20_000
    assert png == picture(DAILY)
