"""Hermes."""

from approval_bot.hosts.host import Host

HOST = Host(
    name="hermes",
    title="Hermes",
    variables=("HERMES_HOME",),
    has_queue=True,
    after_connecting="A running Hermes needs a restart: `hermes gateway restart`.",
)
