"""Bundles for tests, made in memory."""

import json

from approval_bot.core.bundle import Bundle, File


def bundle_of(files):
    """From a dict of path to text or bytes."""
    return Bundle.of(
        File(path, data if isinstance(data, bytes) else data.encode())
        for path, data in files.items()
    )


def skill_text(name, body=None, description=None):
    description = json.dumps(description or f"Use when asked to {name.replace('-', ' ')}.")
    body = "Do the thing with care." if body is None else body
    return f"---\nname: {name}\ndescription: {description}\n---\n\n{body}\n"


def skill_of(body="Do the work.", *, description="Tidies notes.", fields="", files=None):
    """A skill whose body starts on line 5, unless `fields` adds lines of frontmatter."""
    text = f"---\nname: tidy-notes\ndescription: {description}\n{fields}---\n{body}\n"
    return bundle_of({"SKILL.md": text, **(files or {})})
