"""The weekly report's picture until a rule is measured: events a day, stacked by kind."""

import io
from collections.abc import Mapping
from datetime import date
from math import ceil

from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 1080, 720
LEFT, RIGHT, TOP, BOTTOM = 110, 1040, 170, 610
INK, FAINT = "#1f2933", "#e4e7eb"
# These stay apart for readers who cannot tell red from green.
COLOURS = {
    "failures": "#d55e00",
    "corrections": "#e6b800",
    "praise": "#0072b2",
    "set aside": "#b8c0c9",
}


def draw(days: Mapping[date, Mapping[str, int]]) -> bytes:
    """A PNG. Each day maps some of the names in `COLOURS` to a count."""
    image = Image.new("RGB", (WIDTH, HEIGHT), "white")
    pen = ImageDraw.Draw(image)
    large, small = ImageFont.load_default(44), ImageFont.load_default(28)
    pen.text((40, 30), f"Events a day, {min(days):%b %d} to {max(days):%b %d}", INK, large)

    x = 40.0
    for name, colour in COLOURS.items():
        pen.rectangle((x, 102, x + 26, 128), colour)
        pen.text((x + 36, 115), name, INK, small, anchor="lm")
        x += 76 + pen.textlength(name, small)

    step = _round_up(max(sum(counts.values()) for counts in days.values()) / 4)
    scale = (BOTTOM - TOP) / (4 * step)
    for level in range(0, 5 * step, step):
        y = BOTTOM - level * scale
        pen.line((LEFT, y, RIGHT, y), FAINT, 2)
        pen.text((LEFT - 12, y), str(level), INK, small, anchor="rm")

    slot = (RIGHT - LEFT) / len(days)
    for at, (day, counts) in enumerate(sorted(days.items())):
        middle, y = LEFT + (at + 0.5) * slot, float(BOTTOM)
        for name, colour in COLOURS.items():
            if height := counts.get(name, 0) * scale:
                pen.rectangle((middle - slot * 0.35, y - height, middle + slot * 0.35, y), colour)
                y -= height
        label = f"{day:%a}\n{day.day}"
        pen.multiline_text((middle, BOTTOM + 14), label, INK, small, anchor="ma", align="center")

    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _round_up(value: float) -> int:
    """To 1, 2 or 5 times a power of ten."""
    power: int = 10 ** (len(str(ceil(value))) - 1)
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= value)
