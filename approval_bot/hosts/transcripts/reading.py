"""Finding the transcripts at a path, and reading their steps."""

import os
from collections.abc import Callable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import islice
from pathlib import Path

from approval_bot import hosts
from approval_bot.capture.projects import is_excluded
from approval_bot.core.errors import Refused
from approval_bot.hosts.transcripts import databases, files
from approval_bot.hosts.transcripts.databases import NotATranscript
from approval_bot.hosts.transcripts.lines import Lines
from approval_bot.hosts.transcripts.passage import Passage
from approval_bot.hosts.transcripts.steps import Step
from approval_bot.text.packed import Damaged

_NEVER_ENTERED = {".git", "node_modules", ".venv", "venv", "site-packages", "__pycache__"}


def steps_in(
    path: Path,
    *,
    exclude: Sequence[str] = (),
    agent: str = "",
    on_problem: Callable[[str], object] = lambda problem: None,
) -> Iterator[Step]:
    """Every step of a transcript, or of all below a folder, from the start.

    `on_problem` is told of each file and record that had to be passed over.
    """
    path = Path(os.path.realpath(path))
    is_folder = os.path.isdir(path)
    below = files_below(path, is_named_like_one, lambda error: on_problem(str(error)))
    for file in below if is_folder else [path]:
        try:
            for passage in _passages(file, agent, exclude):
                yield from passage.steps
                for line in passage.bad_lines:
                    on_problem(f"{line.place}: {line.cause}")
                if passage.problem:
                    on_problem(passage.problem)
        except OSError as error:
            on_problem(str(error))
        except Damaged as error:
            on_problem(f"{file}: {error}")
        except NotATranscript:
            if not is_folder:
                raise Refused(f"{path} is no host's transcript.") from None


def _passages(path: Path, agent: str, exclude: Sequence[str]) -> Iterator[Passage]:
    if is_excluded(str(path.parent), exclude):
        return
    with files.opened(path) as file:
        if file.read(len(databases.MAGIC)) == databases.MAGIC:
            yield from databases.passages(path, {}, agent, exclude)
            return
        first = islice(Lines(file, "").chunk(), files.SNIFFED_RECORDS)
        if (host := next(filter(None, map(files.host_of, first)), None)) is None:
            raise NotATranscript
        yield from files.passages(path, Lines(file, str(path)), host, agent, exclude)


def files_below(
    top: Path, wanted: Callable[[Path], bool], on_error: Callable[[OSError], object]
) -> Iterator[Path]:
    for folder, folders, names in os.walk(top, onerror=on_error):
        folders[:] = sorted(set(folders) - _NEVER_ENTERED)
        for path in (Path(folder, name) for name in sorted(names)):
            # Agents write in these folders, and a link could lead to what only the bot may read.
            if wanted(path) and os.path.isfile(path) and not path.is_symlink():
                yield path


def is_named_like_one(path: Path) -> bool:
    name = path.name.lower()
    return any(fnmatchcase(name, pattern) for pattern in _file_names())


@cache
def _file_names() -> set[str]:
    return {pattern for host in hosts.ALL for pattern in host.transcripts.file_names}
