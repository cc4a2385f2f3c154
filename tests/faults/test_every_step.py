"""Break step N for every N, carry on, and end up where an undisturbed run does."""

from contextlib import contextmanager

import pytest

from approval_bot.core.errors import Refused
from approval_bot.core.proposal import Draft
from approval_bot.disk import swap
from approval_bot.gateway.decisions import decide
from tests.faults import stories, world
from tests.faults.replay import Replay
from tests.faults.steps import Steps, leaves_a_trace
from tests.support.desk import APPROVER, skill_bundle
from tests.support.letters import seal

# The chat's library may have left idle threads behind. The child never needs them.
pytestmark = pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")

QUICK = (stories.confirmation_before_the_warnings_were_seen, stories.install_of_an_update)
EVERY_STORY = [
    pytest.param(story, marks=() if story in QUICK else pytest.mark.system)
    for story in stories.STORIES
]


@contextmanager
def naming(replay, number):
    try:
        yield
    except BaseException as error:
        error.add_note(f"At step {number}, after: {replay.steps[max(0, number - 4) : number + 1]}")
        raise


def numbers(replay, chosen=lambda step: True):
    found = [number for number, step in enumerate(replay.steps) if chosen(step)]
    assert len(found) > 2
    return found


def was_turned_down(replay, found):
    """A command that cannot read a file changes nothing, and says so."""
    answers = [text[:1] for text in found["chat"] - replay.before["chat"]]
    return answers == ["⚠"] and found | {"chat": replay.before["chat"]} == replay.before


def check(replay, disturb, chosen, may_be_absent=False):
    before, after = replay.before, replay.after
    assert before != after

    async def nothing_is_half_written(desk):
        assert world.skills_in(desk.skills) in (
            *(before["skills"], after["skills"]),
            *([{}] if may_be_absent else []),
        )
        assert world.text_of(desk.boot_file) in (before["boot file"], after["boot file"])

    for number in chosen:
        with naming(replay, number):
            disturb(number, then=[nothing_is_half_written, replay.act])
            found = replay.outcome()
            if replay.steps[number].startswith("read ") and was_turned_down(replay, found):
                continue
            assert found == after
            assert len(replay.chat) - replay.messages in (0, 1)


@pytest.mark.timeout(900)
@pytest.mark.parametrize("story", EVERY_STORY)
def test_death_at_any_step_changes_nothing_in_the_end(tmp_path, story):
    replay = Replay(tmp_path, story)
    check(replay, replay.die_at, numbers(replay, leaves_a_trace))


@pytest.mark.parametrize("story", QUICK)
def test_a_failed_write_changes_nothing_in_the_end(tmp_path, story):
    replay = Replay(tmp_path, story)
    check(replay, replay.fail_at, numbers(replay, leaves_a_trace))


@pytest.mark.system
@pytest.mark.timeout(900)
@pytest.mark.parametrize("story", stories.STORIES)
def test_an_error_at_any_step_changes_nothing_in_the_end(tmp_path, story):
    replay = Replay(tmp_path, story)
    check(replay, replay.fail_at, numbers(replay))


@pytest.mark.system
@pytest.mark.parametrize("how", ["die_at", "fail_at"])
def test_where_folders_cannot_be_exchanged_a_skill_is_old_new_or_briefly_absent(
    tmp_path, monkeypatch, how
):
    monkeypatch.setattr(swap, "_exchange", lambda first, second: False)
    replay = Replay(tmp_path, stories.install_of_an_update)
    check(replay, getattr(replay, how), numbers(replay, leaves_a_trace), may_be_absent=True)


@pytest.mark.parametrize(
    "story",
    [
        stories.install_of_a_gene,
        pytest.param(stories.install_of_a_skill, marks=pytest.mark.system),
        pytest.param(stories.install_of_an_update, marks=pytest.mark.system),
    ],
)
def test_an_install_that_was_cut_short_can_be_undone_before_it_resumes(tmp_path, story):
    replay = Replay(tmp_path, story)

    async def undo(desk):
        newest = await desk.db.value("SELECT id FROM proposals ORDER BY rowid DESC")
        await decide.undo(desk.gateway, newest, APPROVER)

    for number in numbers(replay, leaves_a_trace):
        with naming(replay, number):
            replay.die_at(number, then=[undo])
            found = replay.outcome()
            for part in ("skills", "boot file", "staging"):
                assert found[part] == replay.before[part]


@pytest.mark.parametrize(
    "story",
    [
        stories.reverting_of_a_new_skill,
        pytest.param(stories.reverting_of_an_edited_skill, marks=pytest.mark.system),
        pytest.param(stories.reverting_of_an_edited_rule, marks=pytest.mark.system),
        pytest.param(stories.keeping_of_a_new_skill, marks=pytest.mark.system),
    ],
)
@pytest.mark.parametrize("can_exchange", [True, pytest.param(False, marks=pytest.mark.system)])
def test_an_outside_change_is_settled_once_whatever_step_it_dies_at(
    tmp_path, monkeypatch, story, can_exchange
):
    if not can_exchange:
        monkeypatch.setattr(swap, "_exchange", lambda first, second: False)
    replay = Replay(tmp_path, story)
    assert replay.before["record"] != replay.after["record"]
    for number in numbers(replay, leaves_a_trace):
        with naming(replay, number):
            replay.die_at(number, then=[replay.act])
            # Where only its answer was lost, the repeated command hears that it is settled.
            assert replay.outcome() | {"chat": None} == replay.after | {"chat": None}


async def test_a_letter_is_acknowledged_only_once_it_and_its_name_are_synced(desk):
    def send(steps):
        with steps.watching():
            steps.armed = True
            desk.gateway.inbox.send(seal(Draft("skill", skill_bundle("tidy-logs"))))

    def fail(error):
        raise error

    send(steps := Steps())
    order = [step for step in steps.taken if step in ("file fsync", "file replace")]
    assert order == ["file fsync", "file replace", "file fsync"]
    for number, step in enumerate(steps.taken):
        if step != "file mkdir":  # The folder is there already.
            with pytest.raises(Refused, match="The inbox cannot be written"):
                send(Steps(number, fail))
    await desk.work()
    assert len(desk.find("tidy-logs")) == 1
    assert not list(desk.gateway.inbox.aside.iterdir())
