"""The drafts that take a skill or a gene off its targets. Undo brings it back."""

from collections.abc import Sequence

from approval_bot.core.bundle import Bundle, File
from approval_bot.core.gene import Gene
from approval_bot.core.proposal import Draft

# These two spellings are stored, and programs read them in JSON.
OF_GENE = "retirement"
OF_SKILL = "removal"


def _notice(text: str) -> Bundle:
    return Bundle.of([File("retire.txt", f"{text}\n".encode())])


def of_gene(gene: Gene, reason: str = "") -> Draft:
    return Draft(
        OF_GENE,
        _notice(f"Take this rule out of the boot block:\n{gene.rule.text}"),
        name=gene.rule.text,
        key=f"retire:{gene.id}",
        reason=reason,
        targets=gene.targets,
        subject=gene.id,
    )


def of_skill(name: str, targets: Sequence[str]) -> Draft:
    notice = _notice(f"Take {name} out of the skills directory, and keep a copy.")
    return Draft(OF_SKILL, notice, name=name, key=f"retire:skill:{name}", targets=tuple(targets))
