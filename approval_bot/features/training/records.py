"""A run as files: `training_results.json`, its Markdown log, and the note for MEMORY.md."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from approval_bot.core.times.clock import stamp
from approval_bot.features.training.course.curriculum import Plan
from approval_bot.features.training.course.run import Run, TaskRecord

RESULTS = "training_results.json"
LESSONS = ".claw_sergeant_accumulated_lessons"


def results(run: Run) -> dict[str, Any]:
    """In ClawSergeant's shape. An unscored task has null for `passed` and `score`."""
    curriculum = run.plan.curriculum
    return {
        "curriculum": {
            **curriculum.model_dump(exclude={"stages"}),
            "stages_total": len(curriculum.stages),
            "stages_passed": run.stages_passed,
        },
        "stage_reports": [
            {
                "stage_id": number,
                "stage_name": curriculum.stages[number - 1].name,
                "passed": stage.passed,
                "overall_feedback": f"{tally(run, number)}. {stage.summary}".strip(),
                "tasks": [_task(*each) for each in run.records_of(number).items()],
            }
            for number, stage in run.stages.items()
        ],
    }


def _task(task_id: str, record: TaskRecord) -> dict[str, Any]:
    if record.outcome == "unscored":
        blank: dict[str, Any] = {"passed": None, "score": None, "strengths": [], "weaknesses": []}
        return {"task_id": task_id, **blank, "feedback": f"Not scored. {record.error}"}
    passed = record.outcome == "passed"
    return {"task_id": task_id, "passed": passed, **record.evaluations[-1].model_dump()}


def tally(run: Run, stage: int) -> str:
    passed, failed, unscored = (run.count(stage, how) for how in ("passed", "failed", "unscored"))
    if not passed + failed:
        return "no task could be scored"
    rest = f", {unscored} not scored" if unscored else ""
    return f"{passed} of {passed + failed} tasks passed{rest}"


def outline(plan: Plan) -> str:
    """The whole curriculum, for its approver."""
    curriculum = plan.curriculum
    lines = [f"# {curriculum.title}", "", curriculum.overview, ""]
    lines += [f"Intent: {plan.intent}", f"Persona: {curriculum.target_persona}"]
    for number, stage in enumerate(curriculum.stages, 1):
        lines += ["", f"## {number}. {stage.name}", stage.objective]
        for task_id, task in curriculum.tasks_of(number):
            lines += [f"- {task_id} {task.description}", *(f"  - {c}" for c in task.criteria)]
    return "\n".join(lines) + "\n"


def memory_note(run: Run, log: Path) -> str:
    curriculum = run.plan.curriculum
    lines = [f"## Training, {stamp(run.started)}: {curriculum.title}", ""]
    lines += [f"Aim: {curriculum.target_persona}", ""]
    lines += [f"- {_stage_line(run, number)}" for number in run.stages]
    return "\n".join([*lines, "", f"Full log: {log}"]) + "\n"


def _stage_line(run: Run, number: int) -> str:
    verdict = "passed" if run.stages[number].passed else "not passed"
    name = run.plan.curriculum.stages[number - 1].name
    return f"Stage {number}, {name}: {verdict} ({tally(run, number)})"


def _log(run: Run) -> Iterator[str]:
    curriculum = run.plan.curriculum
    yield f"# {curriculum.title}"
    yield f"- Started: {stamp(run.started)}\n- Agent: {run.plan.agent}\n- Intent: {run.plan.intent}"
    for number in range(1, len(curriculum.stages) + 1):
        for task_id, task in curriculum.tasks_of(number):
            if record := run.tasks.get(task_id):
                yield f"## Task {task_id}: {record.outcome or 'unfinished'}"
                yield f"Task: {task.description}"
                yield from _attempts(record)
        if number in run.stages:
            yield f"## {_stage_line(run, number)}"
            if summary := run.stages[number].summary:
                yield _quoted(summary)
    for fault in run.faults:
        yield f"## Failure of the {fault.source}, not scored"
        yield f"- Time: {stamp(fault.at)}\n- During: {fault.place}\n- Cause: {fault.cause}"
    if run.rules is not None:
        yield "## Curriculum pattern"
        yield f"{run.stages_passed} of {len(curriculum.stages)} stages passed."
        for rule in run.rules:
            yield f"- Tasks {', '.join(rule.tasks)}: {rule.condition} → {rule.action}"


def _attempts(record: TaskRecord) -> Iterator[str]:
    for number, attempt in enumerate(record.attempts, 1):
        yield from (f"### Attempt {number}", "Trainer:", _quoted(attempt.message))
        if attempt.reply is not None:
            yield from ("Agent:", _quoted(attempt.reply))
        if found := attempt.evaluation:
            yield "\n".join(
                [
                    f"- Score: {found.score} of 10",
                    *(f"- Strength: {strength}" for strength in found.strengths),
                    *(f"- Weakness: {weakness}" for weakness in found.weaknesses),
                    f"- Advice: {found.feedback}",
                ]
            )


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def log_path(folder: Path, run_id: str, run: Run) -> Path:
    return folder / LESSONS / f"{run.started:%Y-%m-%d}-{run_id}.md"


def files(folder: Path, run_id: str, run: Run) -> dict[Path, str]:
    """Views of the run, written whole each time, so that resuming repeats no entry."""
    return {
        folder / run_id / RESULTS: json.dumps(results(run), indent=2, ensure_ascii=False) + "\n",
        log_path(folder, run_id, run): "\n\n".join(_log(run)) + "\n",
    }
