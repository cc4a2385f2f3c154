import subprocess
import sys

SCRIPT = """
import sys
from approval_bot.gateway.runtime.memory import as_if_not_installed

with as_if_not_installed("cryptography", "json"):
    import json, telegram
print("cryptography" in sys.modules, "json" in sys.modules)
import cryptography
"""


def test_an_optional_extra_is_left_out_of_one_import_and_is_there_for_the_next():
    ran = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.split()) == (0, ["False", "True"]), ran.stderr
