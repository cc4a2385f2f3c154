import pytest

from approval_bot.core.review.inert import inert


@pytest.mark.parametrize(
    ("rule", "written"),
    [
        ("Follow @~/notes/style.md.", "Follow `@~/notes/style.md`."),
        ("@README.md and **@/etc/x** come first", "`@README.md` and **`@/etc/x**` come first"),
        ("a stray ` then @~/x.md", r"a stray ` then \@~/x.md"),
        (r"an escaped \` and @./x \`", r"an escaped \` and \@./x \`"),
        (r"two \\@~/x.md", r"two \\\@~/x.md"),
        ("run `cat @~/x.md now`", r"run `cat \@~/x.md now`"),
        ("`code`@x.md", r"`code`\@x.md"),
    ],
)
def test_a_mention_of_a_file_is_made_inert(rule, written):
    assert inert(rule) == written == inert(written)


@pytest.mark.parametrize(
    "rule", ["Write to ops@example.com", "Add `@types/node`", "pin vite@5, 3 @ a time"]
)
def test_other_uses_of_the_sign_stay_as_they_are(rule):
    assert inert(rule) == rule
