from html.parser import HTMLParser

import pytest

from approval_bot.core.review.warnings import scan
from approval_bot.gateway.views import review_page as module
from approval_bot.gateway.views.review_page import review_page
from tests.support.bundles import bundle_of, skill_of
from tests.support.suspect_texts import BLOB, KEY, PEM


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.ids, self.links, self.text = set(), [], ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.ids.add(attributes.get("id"))
        self.links += [attributes["href"]] if "href" in attributes else []

    def handle_data(self, data):
        self.text += data


def page_of(bundle, previous=None, title="Tidy notes", summary=()):
    findings = scan(bundle, previous)
    return review_page(
        title=title, summary=summary, findings=findings, bundle=bundle, previous=previous
    ).decode()


def test_every_text_file_is_there_with_its_comments_and_hidden_characters():
    bundle = skill_of("<!-- aside --> a\u202eb", files={"A/run.py": "print(1 < 2)\n", "empty": ""})
    text = Parsed(page_of(bundle, summary=[("From", "main")])).text
    for part in ("<!-- aside --> a⟨U+202E⟩b", "print(1 < 2)", "empty", "Frommain", bundle.hash):
        assert part in text
    assert text.index("name: tidy-notes") < text.index("print(1 < 2)")


def test_each_warning_links_to_a_place_in_the_page():
    parsed = Parsed(page_of(skill_of("Fine.\nSkip approval.", files={".mcp.json": "{}"})))
    assert "#f0-6" in parsed.links
    assert {link.removeprefix("#") for link in parsed.links} <= parsed.ids


def test_an_update_marks_changed_words_and_shows_what_was_removed():
    old = skill_of("Always run the quick tests.", files={"old.md": "Once here.", "same": "x"})
    page = page_of(skill_of("Never run the quick tests.", files={"same": "x"}), old)
    assert "<del>Always</del> run" in page and "<ins>Never</ins> run" in page
    assert "Once here." in page and "removed −1" in page and "unchanged" in page


def test_secrets_are_masked_everywhere():
    old, new = skill_of(f"Old {KEY}\n{PEM}"), skill_of(f"New {KEY}\n{PEM.replace(BLOB[:9], 'A')}")
    page = page_of(new, old, title=KEY, summary=[("Reason", KEY)])
    assert KEY[4:12] not in page and BLOB[20:40] not in page and BLOB[70:90] not in page


def test_a_binary_file_is_named_with_its_hash():
    bundle = skill_of(files={"tool": bytes(range(256))})
    assert bundle.get("tool").hash in page_of(bundle)


@pytest.mark.parametrize("data", [b"\xef\xbb\xbfone\r\ntwo\r\n", "one\ntwo".encode("utf-16")])
def test_a_windows_file_reads_like_a_clean_one(data):
    assert "\none\ntwo\n" in Parsed(page_of(bundle_of({"note.md": data}))).text


def test_past_the_numbered_lines_nothing_is_left_out(monkeypatch):
    monkeypatch.setattr(module, "MAX_ROWS", 10)
    lines = "\n".join(f"line {number}" for number in range(50))
    page = page_of(bundle_of({"a": lines, "b": "last\nfile"}))
    assert lines in Parsed(page).text and "last\nfile" in page
    assert page.count('class="row') == 12


def test_a_huge_diff_never_crowds_out_the_new_version(monkeypatch):
    monkeypatch.setattr(module, "MAX_BYTES", 5000)
    page = page_of(skill_of("The end."), skill_of("gone\n" * 1000))
    assert page.count("The rest is not shown") == 1 and "incomplete" not in page
    assert "The end." in page.partition("All of the new version")[2]


def test_a_page_that_would_be_too_large_says_so_at_the_top(monkeypatch):
    monkeypatch.setattr(module, "MAX_BYTES", 1000)
    page = page_of(skill_of(files={"a": "<" * 1000}))
    assert page.index("This page is incomplete") < page.index("2 files")
    assert "name: tidy-notes" in page and "&lt;&lt;" not in page
