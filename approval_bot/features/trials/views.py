"""What the approver reads about a trial."""

import json
from typing import Any

from approval_bot.core.errors import Refused
from approval_bot.core.evidence.trial_cases import Case, write_cases
from approval_bot.core.message import (
    Attachment,
    Bold,
    Button,
    Excerpt,
    Line,
    Link,
    Message,
    Quote,
    Theirs,
    folded,
)
from approval_bot.core.wording import count, without_settings
from approval_bot.features.trials.trial import Arm, Trial, Verdict, placebo_for
from approval_bot.store.tasks import State, Task

_ON_A_PHONE = 2500
_VERDICTS = {
    Verdict.HELPS: "The rule helps: that is unlikely to be chance",
    Verdict.HARMS: "⚠️ The rule does harm: that is unlikely to be chance",
    Verdict.ANY_NOTE: "It beats nothing, but its lead over the placebo could be chance",
    Verdict.NOT_NEEDED: "The model was always right without it, and any gap could be chance",
    Verdict.CHANCE: "The difference could be chance",
    Verdict.NO_CALLS: "The model never called the tool, so this shows nothing",
}


def no_cases(gene_id: str) -> Refused:
    return Refused(
        "This rule has no trial cases.",
        f"Propose it with --trials FILE, or have some drafted: `trial {gene_id} --draft`.",
    )


def cost(trial: Trial) -> Line:
    return (
        f"{count(trial.calls, 'call')} to ",
        Theirs(trial.model, 60),
        f": {count(len(trial.cases), 'case')}, {count(trial.runs, 'time')} each with the rule,"
        f" with nothing and with a placebo. Finding out how it calls tools may take {len(Arm) + 1}"
        " more. No tool is run.",
    )


def plan(gene_id: str, trial: Trial) -> Message:
    """The cases and the cost, before anything is spent."""
    if not trial.cases:
        return offer(gene_id, trial, None)
    cases = "\n\n".join(map(_case, trial.cases))
    whole = Attachment(f"trials-{gene_id}.json", write_cases(trial.cases))
    lines = (Bold("Put this rule on trial?"), Quote(trial.rule), cost(trial), Excerpt(cases))
    files = (whole,) if len(cases) > _ON_A_PHONE else ()
    return Message(lines, _run_button(gene_id, trial), files, silent=True)


def _case(case: Case) -> str:
    expect = case.model_dump(exclude_unset=True)["expect"]
    return "\n".join(
        [
            f"Request: {case.request}",
            f"Tool: {case.tool.name}. {case.tool.description}".rstrip(),
            f"Parameters: {_json(case.tool.parameters['properties'])}",
            *(
                f"Right if: {name} {test} {_json(value)}"
                for name, tests in expect.items()
                for test, value in tests.items()
            ),
        ]
    )


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _run_button(gene_id: str, trial: Trial) -> tuple[tuple[Button, ...], ...]:
    label = f"🧪 Trial: {count(trial.calls, 'model call')}"
    return ((Button(label, f"runtrial {gene_id} {trial.runs}"),),)


def offer(gene_id: str, trial: Trial, drafting: Task | None) -> Message:
    """For the card of a gene that has not been tried."""
    if trial.cases:
        cases = count(len(trial.cases), "model-drafted case" if drafting else "case")
        untried = (f"Not tried yet. Its {cases}: ", Link(f"trial {gene_id}"))
        return Message((untried,), _run_button(gene_id, trial))
    line: Line = "This rule has no trial cases."
    if drafting and drafting.state is State.ACTIVE:
        return Message(("The model is drafting trial cases…",))
    if drafting and drafting.state is State.DONE:
        return Message(("No trial cases: the model found none that one tool call could show.",))
    if drafting and drafting.error:
        line = ("No trial cases could be drafted: ", Theirs(without_settings(drafting.error), 300))
    button = Button("Draft trial cases: 1 model call", f"draftcases {gene_id}")
    return Message((line,), ((button,),), silent=True)


def state(task: Task, trial: Trial) -> Message:
    cancel = Button("Cancel the trial", f"cancel {task.subject}")
    if task.state is State.ACTIVE:
        return Message((f"🧪 A trial of {count(trial.calls, 'call')} is running…",), ((cancel,),))
    if task.state is State.DONE:
        return result(trial)
    left = count(trial.calls - len(trial.outcomes), "model call")
    line = (f"🧪 The trial stopped with {left} to go: ", Theirs(without_settings(task.error), 300))
    return Message((line,), ((Button(f"Resume: {left}", f"resume {task.subject}"), cancel),))


def result(trial: Trial) -> Message:
    rule, nothing, placebo = (f"{trial.right(arm)} of {trial.per_arm}" for arm in Arm)
    odds = f"{_p(trial.p(Arm.NOTHING))} against nothing, {_p(trial.p(Arm.PLACEBO))} against placebo"
    lines: list[Line] = [
        Bold(f"🧪 {_VERDICTS[trial.verdict]}."),
        f"Right first time: {rule} with the rule · {nothing} with nothing"
        f" · {placebo} with a placebo",
    ]
    details: list[Line] = [("Tried on ", Theirs(trial.model, 60), f": {odds}.")]
    if missing := trial.outcomes.count(None):
        lines.append(f"Counted as wrong: {count(missing, 'reply', 'replies')} with no usable call.")
    if not trial.native:
        details.append("The model made no tool calls, so it was asked for the arguments as JSON.")
    return Message((*lines, *folded("How it was measured", details)))


def _p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def as_json(gene_id: str, trial: Trial) -> dict[str, Any]:
    return {
        "id": gene_id,
        "model": trial.model,
        "calls": trial.calls,
        "tries": trial.per_arm,
        "right": {arm.value: trial.right(arm) for arm in Arm},
        "no_call": trial.outcomes.count(None),
        "p": {arm.value: trial.p(arm) for arm in (Arm.NOTHING, Arm.PLACEBO)},
        "verdict": trial.verdict.value,
        "tool_calling": trial.native,
        "placebo": placebo_for(trial.rule),
    }
