"""Call a function of ours in a child process, where it holds up no tap and can see no token.

The function is one at the top of a module, or a `Named` one if the bot should not import it.
Its arguments and its answer are pickled, and a refusal is raised again here.
"""

import logging
import os
import pickle
import sys
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from typing import Any, TypeVar

from approval_bot.core.errors import Refused
from approval_bot.core.times.clock import system_clock
from approval_bot.core.wording import duration
from approval_bot.disk.programs import NETWORK, Program, environment
from approval_bot.gateway.context import Gateway
from approval_bot.gateway.features import Named

LONGEST_CALL = timedelta(hours=1)
ENTRY = "approval_bot.cli.child"
_WITH_GATEWAY = Named("cli.child:with_gateway")
_GRACE = 30
"""A child may first have to stop a program of its own."""

T = TypeVar("T")


class Died(Refused):
    """The child ended without an answer."""


async def call(
    function: Callable[..., T],
    *arguments: Any,
    within: timedelta | None = LONGEST_CALL,
    env: Mapping[str, str] | None = None,
) -> T:
    """The child has no settings and no database, so it starts quickly."""
    child = Program(
        # -P: agents may write to the current directory, so nothing is imported from it.
        (sys.executable, "-P", "-m", ENTRY),
        {**environment(os.environ, "PYTHONPATH"), **(env or {})},
        ours=True,
        logs=True,
        grace=_GRACE,
    )
    request = pickle.dumps((function, arguments))
    try:
        ended = await child.run(within.total_seconds() if within else None, request)
    except TimeoutError:
        assert within
        raise Refused(f"The work took over {duration(within)}.", "Try it again.") from None
    if ended.code or not ended.out:
        raise Died(f"The work ended with code {ended.code}.", "The log says why.")
    refusal, answer = pickle.loads(ended.out)
    if refusal:
        raise Refused(*refusal)
    return answer  # type: ignore[no-any-return]


async def call_with_gateway(
    gateway: Gateway,
    function: Callable[..., Awaitable[T]],
    *arguments: Any,
    within: timedelta | None = LONGEST_CALL,
    uses_model: bool = False,
) -> T:
    """Await `function(gateway, *arguments)` there. It gets no secret but the model's, if asked."""
    from approval_bot.hosts.process import clean

    env = gateway.settings.public_values(also=("LLM_",) if uses_model else ())
    if uses_model:  # Training also talks to a host, which must find itself.
        env |= clean(os.environ) | environment(os.environ, *NETWORK, "ALL_PROXY")
    ahead = gateway.now() - system_clock()
    as_service = logging.getLogger("approval_bot").isEnabledFor(logging.INFO)
    answer: T = await call(
        _WITH_GATEWAY, ahead, as_service, function, *arguments, within=within, env=env
    )
    return answer


async def call_if(
    is_large: bool, gateway: Gateway, function: Callable[..., Awaitable[T]], *arguments: Any
) -> T:
    """Await `function(gateway, *arguments)`: there if the work is large, and else here.

    Inside a transaction it stays here, as a child could neither see its changes nor write.
    """
    if is_large and not gateway.is_in_child and not gateway.db.in_transaction:
        return await call_with_gateway(gateway, function, *arguments)
    return await function(gateway, *arguments)
