"""Draws the scenes at phone width: `make pictures`, or `make pictures ONLY=NAME`.

Each message goes through the real route to the Bot API stand-in, and is drawn from the text,
entities and buttons that arrived. The styling only imitates Telegram's.
"""

import asyncio
import shutil
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import sync_playwright

from approval_bot.routes.telegram.route import Telegram
from tests.phone import drawing
from tests.phone.scenes import SCENES
from tests.support.botapi import BotApi
from tests.support.desk import open_desk

FOLDER = Path("build/pictures")


async def as_it_arrives(story, api):
    with tempfile.TemporaryDirectory() as home:
        async with (
            open_desk(Path(home), **api.env) as desk,
            Telegram(replace(desk.gateway)) as route,  # A story may change the desk's settings.
        ):
            await route.send((await story(desk)).message, "")
    return api.phone.messages[-1]


def main(names):
    if not (program := shutil.which("chromium")):
        sys.exit("The pictures need chromium on PATH: apt-get install chromium")
    if unknown := set(names) - set(SCENES):
        sys.exit(f"There is no scene {unknown.pop()}. There are: {', '.join(SCENES)}.")
    with BotApi() as api:
        sent = {name: asyncio.run(as_it_arrives(SCENES[name], api)) for name in names or SCENES}
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(executable_path=program, args=offline)
        page = browser.new_page(
            viewport={"width": drawing.WIDTH, "height": 1}, device_scale_factor=2
        )
        for name, message in sent.items():
            page.set_content(drawing.page(message))
            page.screenshot(path=FOLDER / f"{name}.png", full_page=True)
            print(FOLDER / f"{name}.png")


main(sys.argv[1:])
