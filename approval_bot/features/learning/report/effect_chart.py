"""The weekly report's picture: each mistake before and after its rule, sized for a phone."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from approval_bot.core.evidence.effect import Measurement, Result
from approval_bot.core.wording import count
from approval_bot.features.learning.report.chart import FAINT, INK, WIDTH
from approval_bot.gateway.views.text import clip

MOST_ROWS = 8
MARGIN, TOP, ROW = 40, 120, 220
BAR_LEFT, BAR_WIDTH, BAR_HEIGHT = 160, 540, 36
BEFORE, AFTER, NOT_WORKING = "#8b98a5", "#0072b2", "#d55e00"


def draw(mistakes: Sequence[tuple[str, Measurement]]) -> bytes:
    """A PNG. Each rule has the number that it has in the report's message."""
    shown, rest = mistakes[:MOST_ROWS], len(mistakes) - MOST_ROWS
    image = Image.new("RGB", (WIDTH, TOP + ROW * len(shown) + 60 * (rest > 0)), "white")
    pen = ImageDraw.Draw(image)
    large, usual = ImageFont.load_default(46), ImageFont.load_default(34)
    pen.text((MARGIN, 30), "Each mistake, before and after its rule", INK, large)
    for row, (rule, effect) in enumerate(shown):
        top = TOP + row * ROW
        colour = NOT_WORKING if effect.result is Result.NOT_WORKING else AFTER
        pen.line((MARGIN, top - 12, WIDTH - MARGIN, top - 12), FAINT, 2)
        whole = f"{row + 1}. {_legible(rule)}"
        titles = (clip(whole, room).replace("…", "...") for room in range(120, 0, -1))
        title = next(one for one in titles if pen.textlength(one, usual) <= WIDTH - 2 * MARGIN)
        pen.text((MARGIN, top), title, INK, usual)
        pen.text((MARGIN, top + 46), effect.verdict, colour, usual)
        sides = zip(("before", "after"), (BEFORE, colour), _bars(effect), strict=True)
        for side, (name, fill, (share, label)) in enumerate(sides):
            y = top + 102 + side * (BAR_HEIGHT + 14)
            middle = y + BAR_HEIGHT / 2
            pen.text((MARGIN, middle), name, INK, usual, anchor="lm")
            pen.rectangle((BAR_LEFT, y, BAR_LEFT + BAR_WIDTH, y + BAR_HEIGHT), FAINT)
            if share:
                pen.rectangle((BAR_LEFT, y, BAR_LEFT + share * BAR_WIDTH, y + BAR_HEIGHT), fill)
            pen.text((BAR_LEFT + BAR_WIDTH + 16, middle), label, INK, usual, anchor="lm")
    if rest > 0:
        pen.text((MARGIN, image.height - 60), f"{rest} more are in the report.", INK, usual)
    png = io.BytesIO()
    image.save(png, "PNG")
    return png.getvalue()


def _bars(effect: Measurement) -> list[tuple[float, str]]:
    """Shares of sessions, or plain counts where the mistakes name no session."""
    if effect.before.failed and (effect.after.failed or not effect.seen_since):
        return [
            (each.rate, f"{each.failed} of {count(each.sessions, 'session')}")
            for each in (effect.before, effect.after)
        ]
    counts = effect.seen_before, effect.seen_since
    return [(times / max(*counts, 1), count(times, "time")) for times in counts]


def _legible(rule: str) -> str:
    """The font has little beyond ASCII, so a rule in another script goes by its number."""
    plain = "".join(each for each in rule if each.isascii() and each.isprintable())
    return plain.replace("`", "") if len(plain) > 0.8 * len(rule) else "(see the report)"
