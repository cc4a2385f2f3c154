"""Approve your agents' new skills and rules from your phone.

The public interface is the `approval-bot` command. Nothing importable here is a stable API.
"""

__version__ = "0.1.0"
