"""The offer to let learning borrow a host's own model."""

from collections.abc import Callable

from approval_bot.agent import accounts
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.hosts.host import Host
from approval_bot.llm.settings import ModelSettings


def decide(
    host: Host,
    settings: Settings,
    *,
    wanted: bool,
    say: Callable[[str], None],
    agrees: Callable[[str], bool] | None,
) -> bool:
    """It spends the user's money, so give `agrees` only if a person is there to answer."""
    if accounts.is_remote(settings):
        if wanted:
            raise Refused(
                "The bot cannot borrow the model of a host on another machine.",
                "Leave out --with-model, and set LLM_API_KEY where the bot runs.",
            )
        return False
    # A setting that is meant for another program must not keep a host from being connected.
    model = settings.usable(ModelSettings) or ModelSettings.read({})
    terms = (
        f"It then gets one request a night, of at most {model.max_request_tokens:,} tokens, with"
        " its own agents' failures and your messages to them, redacted."
    )
    if wanted:
        say(f"Learning will use {host.title}'s model. {terms}")
        return True
    if agrees is None:
        turn_on = f"`approval-bot connect {host.name} --with-model`"
        say(f"Nothing is sent to {host.title}'s own model.")
        say(f"If you later run {turn_on}, it can write more rules. {terms}")
        return False
    say(f"With {host.title}'s own model, learning can write more rules. {terms}")
    return agrees("Let learning use that model?")
