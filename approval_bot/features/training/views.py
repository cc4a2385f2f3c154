"""What the approver reads about a curriculum and its run."""

from collections.abc import Mapping, Sequence

from approval_bot.core.errors import Refused
from approval_bot.core.message import Bold, Button, Line, Link, Message, Theirs, folded, say
from approval_bot.core.wording import count, without_settings
from approval_bot.features.training.course.curriculum import Plan
from approval_bot.features.training.course.run import Run, TaskRecord
from approval_bot.features.training.records import tally
from approval_bot.store.tasks import State, Task

DESIGNING = say("I am having a curriculum designed. It will come as a card.", silent=True)

_HEADINGS = {
    State.ACTIVE: "Training",
    State.PAUSED: "⏸ Training paused",
    State.CANCELLED: "Training cancelled",
    State.DONE: "Training finished",
}


def overview(plan: Plan, model: str) -> tuple[Line, ...]:
    """For the curriculum's card."""
    curriculum = plan.curriculum
    where = (
        (", in ", Bold("the existing conversation"), " with ", Theirs(plan.recipient, 64))
        if plan.recipient
        else (", in a fresh agent session",)
    )
    tries, stages = curriculum.task_count * plan.attempts, len(curriculum.stages)
    turns, calls = count(tries + stages, "agent turn"), count(2 * tries + stages + 1, "call")
    return (
        ("Trains ", Theirs(plan.agent, 64), *where, ". A model words each message."),
        (f"If every task is retried: {turns}, and {calls} to ", Theirs(model, 60)),
        *(
            (f"{number}. ", Theirs(stage.name, 60), f" ({count(len(stage.tasks), 'task')})")
            for number, stage in enumerate(curriculum.stages, 1)
        ),
    )


def not_designed(refusal: Refused) -> Message:
    return say("⚠️ No curriculum was designed. ", Theirs(without_settings(str(refusal)), 500))


def progress(task: Task, run: Run) -> Message:
    """It changes once for each task, so that a run costs few edits."""
    curriculum = run.plan.curriculum
    done = sum(record.outcome is not None for record in run.tasks.values())
    lines: list[Line] = [
        (Bold(_HEADINGS[task.state]), " ", Theirs(curriculum.title, 120)),
        f"{done} of {count(curriculum.task_count, 'task')} done, "
        f"{run.stages_passed} of {count(len(curriculum.stages), 'stage')} passed",
        *(_stage(run, number) for number in range(1, len(curriculum.stages) + 1)),
    ]
    if task.error:
        lines.append(
            (Theirs(without_settings(task.error), 500), " Nothing was scored against the agent.")
        )
    if run.proposed:
        shows = (span for each in run.proposed for span in (" ", Link(f"show {each}")))
        lines.append(("It proposes:", *shows))
    if task.state is State.DONE and not run.workspace:
        lines.append("The agent's workspace was not found, so no memory note is proposed.")
    resume = [Button("Resume", f"resume {task.subject}")]
    cancel = [Button("Cancel", f"cancel {task.subject}")]
    row = {State.ACTIVE: cancel, State.PAUSED: resume + cancel, State.CANCELLED: resume}
    buttons = (tuple(row[task.state]),) if task.state in row else ()
    return Message((*lines, *folded("Details", [f"run {task.subject}"])), buttons, silent=True)


def _stage(run: Run, number: int) -> Line:
    stage = run.stages.get(number)
    mark = "▫️" if stage is None else "✅" if stage.passed else "❌"
    scores = " · ".join(map(_score, run.records_of(number).values()))
    name = Theirs(run.plan.curriculum.stages[number - 1].name, 60)
    return (f"{mark} {number}. ", name, f": {scores}" if scores else "")


def _score(record: TaskRecord) -> str:
    if record.outcome == "unscored":
        return "not scored"
    return "→".join(str(each.score) for each in record.evaluations) + "/10"


def happenings(run: Run) -> list[Line]:
    """All that has happened, a line each. A terminal prints those that are new."""
    lines: list[Line] = []
    for number in range(1, len(run.plan.curriculum.stages) + 1):
        for task_id, task in run.plan.curriculum.tasks_of(number):
            if (record := run.tasks.get(task_id)) is None:
                continue
            lines.append((f"Task {task_id}: ", Theirs(task.description, 100)))
            for attempt, each in enumerate(record.evaluations, 1):
                scored = f"  {task_id}, attempt {attempt}: {each.score}/10. "
                lines.append((scored, Theirs(each.feedback, 100)))
            if record.outcome == "unscored":
                lines.append((f"  {task_id} is not scored: ", Theirs(record.error)))
        if stage := run.stages.get(number):
            lines.append(
                f"Stage {number} {'passed' if stage.passed else 'failed'}: {tally(run, number)}"
            )
    return lines


def weaknesses(by_task: Mapping[str, Sequence[str]]) -> tuple[Line, ...]:
    return tuple(
        (f"Task {task}: ", Theirs(" ".join(found), 160)) for task, found in by_task.items()
    )
