"""The product as its user meets it, with the commands run in this process where they can be."""

import io
import json
import logging
import os
import shutil
import socket
from contextlib import chdir, redirect_stderr, redirect_stdout
from unittest.mock import patch

from approval_bot.cli.main import main
from tests.support.process import Product


class User(Product):
    def __init__(self, folder, env=None):
        super().__init__(folder, env)
        # No host that is on this machine may be found.
        tools = self.folder / "bin"
        tools.mkdir(exist_ok=True)
        (tools / "git").symlink_to(shutil.which("git"))
        self.env |= {"PATH": str(tools), "APPROVAL_BOT_MESSAGES_PER_MINUTE": "60000"}

    def call(self, *arguments, **settings):
        """The exit code, standard output and standard error."""
        out, err = io.StringIO(), io.StringIO()
        with (
            patch.dict(os.environ, self.env | settings, clear=True),
            patch("sys.stdin", io.StringIO()),
            patch.object(logging.root, "handlers", []),
            chdir(self.folder),
            redirect_stdout(out),
            redirect_stderr(err),
        ):
            try:
                code = main([str(argument) for argument in arguments])
            except SystemExit as usage:
                code = usage.code
        return code, out.getvalue(), err.getvalue()

    def do(self, *arguments, expect=0, **settings):
        code, out, err = self.call(*arguments, **settings)
        assert expect in (None, code), f"{arguments} exited {code}:\n{out}{err}"
        return out

    def json(self, *arguments, expect=0, **settings):
        return json.loads(self.do(*arguments, "--json", expect=expect, **settings))

    def with_api(self):
        """Switches the HTTP API on for the next start, and gives its address."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.env["APPROVAL_BOT_API_PORT"] = str(port)
        return f"http://127.0.0.1:{port}"
