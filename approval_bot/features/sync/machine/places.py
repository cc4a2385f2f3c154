"""The places on this machine that agents read."""

import os
from dataclasses import dataclass, field, replace

from approval_bot import hosts
from approval_bot.config import Settings
from approval_bot.core.errors import Refused
from approval_bot.core.target import Target, default
from approval_bot.features.connect import targets
from approval_bot.hosts.connection import Connection
from approval_bot.hosts.host import Host


@dataclass
class Places:
    """A host is asked again only when its connection changes, since that can take ten seconds."""

    settings: Settings
    agent: str
    unread: dict[str, str] = field(default_factory=dict)
    """Why each connected host that could not be found was not."""
    _found: dict[str, tuple[Connection, list[Target]]] = field(default_factory=dict)

    def of_hosts(self) -> list[Target]:
        self.unread, found = {}, []
        for host in hosts.ALL:
            try:
                found += self._of(host)
            except Refused as refusal:
                self.unread[host.name] = str(refusal)
        return found

    def every(self) -> list[Target]:
        """With no host connected, the settings say where to install, as they do on a gateway."""
        settings, found = self.settings, self.of_hosts()
        if (found or self.unread) and not (settings.skills_dir or settings.boot_file):
            return found
        usual = default(settings.home, settings.skills_dir, settings.boot_file)
        return [*found, replace(usual, agents=(self.agent,))]

    def _of(self, host: Host) -> list[Target]:
        connection = Connection.of(self.settings.home, host.name)
        if not connection.touched:
            return []
        if host.name not in self._found or self._found[host.name][0] != connection:
            sites = host.driver.discover(os.environ)
            read = sites if connection.hooks else [replace(one, transcripts=()) for one in sites]
            self._found[host.name] = connection, [targets.of_site(site) for site in read]
        return self._found[host.name][1]
