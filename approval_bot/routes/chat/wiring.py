"""The chat commands of the gateway itself."""

from datetime import timedelta
from functools import partial

from approval_bot.config import Settings
from approval_bot.gateway.features import Command, Features, Named, TaskKind, Worker
from approval_bot.routes.chat import (
    card_buttons,
    crowding,
    deciding,
    reading,
    review,
    task_commands,
    waiting,
)
from approval_bot.routes.chat.help import show_help

_deciding = partial(Command, decides=True)
_internal = partial(_deciding, is_internal=True)
COMMANDS = {
    "pending": Command(reading.pending, "what waits, oldest first", turns_page=True),
    "approve": Command(deciding.approve, "approve a proposal", decides=True),
    "reject": Command(deciding.reject, "reject one, with a reason if you like", decides=True),
    "rule": _deciding(
        Named("routes.chat.talking:rule"), "teach your agents a rule, in one sentence"
    ),
    "show": Command(reading.show, "a card again, or an installed skill", decides=True),
    "undo": Command(deciding.undo, "take back a decision", decides=True),
    "digest": Command(reading.show_digest, "the daily digest, now"),
    "status": Command(reading.show_status, "whether all is working"),
    "history": Command(reading.show_history, "who did what, and when", turns_page=True),
    "installed": Command(reading.show_installed, "installed skills and rules", turns_page=True),
    "next": Command(reading.show_next, "a few of the cards held back", decides=True),
    "snooze": Command(deciding.snooze, "have a card come again in some days", decides=True),
    "edit": _deciding(
        Named("routes.chat.talking:edit"), "reword a rule, or mend a few words of a skill"
    ),
    "reopen": Command(deciding.reopen, "reconsider a rejection", decides=True),
    "files": Command(reading.files, "a proposal's exact bytes"),
    "lock": Command(deciding.lock, "refuse updates to a skill", decides=True),
    "unlock": Command(deciding.unlock, "allow updates to it again", decides=True),
    "retire": Command(deciding.retire, "remove a skill or a rule", decides=True),
    "help": Command(show_help, "all that I can do"),
    "start": Command(show_help),
    "confirm": Command(deciding.confirm, decides=True),
    "why": Command(deciding.why, decides=True),
    "reply": _deciding(Named("routes.chat.talking:reply")),
    "said": _internal(Named("routes.chat.talking:said")),
    "overheard": _internal(Named("routes.chat.talking:overheard")),
    "meant": _internal(Named("routes.chat.talking:meant")),
    "newwords": _internal(Named("routes.chat.talking:new_words")),
    "cancel": Command(task_commands.cancel, "stop a trial or a training run", decides=True),
    "resume": Command(task_commands.resume, "have a stopped one go on", decides=True),
    "who": _deciding(Named("routes.chat.who:who"), "choose who gets it", turns_page=True),
    "review": _deciding(review.review, "what waits, one card at a time"),
    "replace": _internal(deciding.replace_rivals),
    "makeroom": _internal(crowding.choose_rule),
    "moreroom": _internal(crowding.raise_budget),
    "give": _internal(Named("routes.chat.newcomers:give")),
    "keepboth": _internal(deciding.keep_both),
    "approveall": Command(deciding.approve_all, decides=True),
    "rejectall": Command(deciding.reject_all, decides=True),
}


def wire(features: Features, settings: Settings) -> None:
    features.commands |= COMMANDS
    features.card_extras += [
        card_buttons.who_gets_it,
        card_buttons.replace_rivals,
        card_buttons.bring_back,
        crowding.card_extra,
        crowding.unscoped_extra,
    ]
    features.on_targets_changed.append(Named("routes.chat.newcomers:offer"))
    features.tasks[waiting.TASK] = TaskKind(
        Named("routes.chat.answer:ANSWERING"), "commands", longest=timedelta(minutes=15)
    )
    features.workers.append(Worker("review", review.step, every=3600))
