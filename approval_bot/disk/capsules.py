"""Looking up capsules, the approved paths that worked."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.disk.files import read_regular
from approval_bot.disk.genes_json import GENERATOR

CAPSULES = "capsules.json"
MAX_BYTES = 50 * 1024 * 1024


def read(folder: Path) -> list[dict[str, Any]]:
    """From the learning folder, for an account that cannot open the database."""
    try:
        document = json.loads(read_regular(folder / CAPSULES, MAX_BYTES)[0] or b"{}")
        return list(document["capsules"]) if document.get("generator") == GENERATOR else []
    except FileNotFoundError:
        return []
    except (ValueError, AttributeError, KeyError):
        raise Refused(
            f"{folder / CAPSULES} is damaged.", "The next `learn` writes it again."
        ) from None


def search(capsules: Iterable[Mapping[str, Any]], query: str) -> list[Mapping[str, Any]]:
    """Those that hold at least half of the query's words, the best first."""
    wanted = set(re.findall(r"\w+", query.casefold()))

    def score(capsule: Mapping[str, Any]) -> int:
        text = " ".join((capsule["problem"], *capsule["steps"], capsule["check"])).casefold()
        return sum(word in text for word in wanted)

    return sorted((c for c in capsules if 2 * score(c) >= len(wanted)), key=score, reverse=True)
