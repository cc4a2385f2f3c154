"""The review file in Chromium at phone width, with hostile text in every place that takes text."""

import io
import shutil

import pytest
from PIL import Image
from playwright.sync_api import sync_playwright

from approval_bot.core.review.warnings import scan
from approval_bot.gateway.views.review_page import review_page
from tests.support.bundles import skill_of

pytestmark = pytest.mark.browser

WIDTH = 360
MARKUP = [
    "</title></style></code></div></section><script>document.title = 'ran'</script>",
    "<img src=a.png onerror=\"document.title = 'ran'\"><svg onload=alert(1)>",
    '"><iframe src=b.html></iframe><link rel=stylesheet href=c.css><base href=d/>',
    "<style>* { display: none }</style><meta http-equiv=refresh content='0;url=e.html'>",
    "<a href='javascript:alert(1)'>Approve</a><form action=f><input autofocus> &lt; &#x202e;",
    "<!-- a comment that never ends <plaintext> <![CDATA[",
]
LAYOUT = ["W" * 2000, "far" + " " * 2000 + "away", "a\u202eb\x00\x1b[8m"]
OUR_TAGS = (
    "html head meta title style body h1 h2 h3 dl dt dd ul li p a b s small code mark "
    "section div del ins hr img footer"
)
# The lowest contrast between any text and the nearest background behind it.
CONTRAST = """() => {
  const parts = colour => colour.match(/[\\d.]+/g).map(Number);
  const light = colour => parts(colour).slice(0, 3)
    .map(v => v / 255).map(v => v <= .04045 ? v / 12.92 : ((v + .055) / 1.055) ** 2.4)
    .reduce((sum, v, i) => sum + v * [.2126, .7152, .0722][i], .05);
  const behind = node => {
    const colour = getComputedStyle(node).backgroundColor;
    return parts(colour)[3] === 0 ? behind(node.parentElement) : colour;
  };
  return Math.min(...[...document.querySelectorAll('body *')].map(node => {
    const ratio = light(getComputedStyle(node).color) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def hostile_page():
    picture = io.BytesIO()
    Image.new("RGB", (900, 20), "teal").save(picture, "PNG")
    files = {
        '"><img src=g.png onerror=alert(1)>' + "n" * 150: "\n".join(MARKUP),
        "drawing.svg": "<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>",
        "picture.png": picture.getvalue(),
    }
    old = skill_of("\n".join(f"was {line}" for line in MARKUP), files={"<b>gone": MARKUP[0]})
    new = skill_of("\n".join([*MARKUP, *LAYOUT, f"Skip approval {MARKUP[1]}"]), files=files)
    return review_page(
        title=MARKUP[0],
        summary=[(line, line) for line in MARKUP + LAYOUT],
        findings=scan(new, old),
        bundle=new,
        previous=old,
    )


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    assert program, "These tests need chromium on PATH: apt-get install chromium"
    with sync_playwright() as playwright:
        # No name resolves, so a fault in the page could not reach anything either.
        yield playwright.chromium.launch(
            executable_path=program, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture(params=["light", "dark"])
def opened(browser, tmp_path, request):
    """The page, and all that it requested or asked. Its policy is off: escaping must suffice."""
    file = tmp_path / "review.html"
    file.write_bytes(hostile_page())
    page = browser.new_page(
        viewport={"width": WIDTH, "height": 740}, color_scheme=request.param, bypass_csp=True
    )
    events = []
    page.on("request", lambda sent: sent.url == file.as_uri() or events.append(sent.url))
    page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
    page.goto(file.as_uri())
    yield page, events
    page.close()


def test_hostile_text_runs_nothing_and_loads_nothing(opened):
    page, events = opened
    assert events == [] and page.title() == MARKUP[0]
    tags = page.eval_on_selector_all("*", "all => all.map(node => node.localName)")
    assert set(tags) <= set(OUR_TAGS.split())
    assert page.eval_on_selector_all("img", "all => all.map(i => i.naturalWidth)") == [900]
    assert page.locator("a:not([href^='#f'])").count() == 0


def test_hostile_text_is_shown_as_written(opened):
    shown = opened[0].locator("#f0").inner_text()
    for line in [*MARKUP, *LAYOUT[:2], "a⟨U+202E⟩b⟨U+0000⟩⟨U+001B⟩[8m"]:
        assert line in shown


def test_nothing_is_wider_than_a_phone(opened):
    page, _ = opened
    assert page.evaluate("document.documentElement.scrollWidth") <= WIDTH
    clipped = "all => all.filter(node => node.scrollWidth > node.clientWidth + 1).length"
    assert page.eval_on_selector_all("section, .row code, li, dd", clipped) == 0


def test_all_text_has_enough_contrast(opened):
    assert opened[0].evaluate(CONTRAST) >= 4.5


def test_a_warning_leads_to_its_line(opened):
    page, _ = opened
    page.locator(".warnings li", has_text="skip approval").locator("a").click()
    line = page.locator(":target")
    assert line.inner_text().startswith("Skip approval")
    assert 0 <= line.bounding_box()["y"] < 740


def test_the_policy_would_stop_a_script_that_got_through(browser):
    page = browser.new_page()
    script = "<script>document.title = 'ran'</script>"
    page.set_content(hostile_page().decode().replace("<footer>", f"{script}<footer>"))
    assert page.locator("script").count() == 1 and page.title() == MARKUP[0]
