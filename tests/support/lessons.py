"""One mistake, a date in the wrong form: its evidence, its lesson and its trial case."""

from tests.support.model import calls

WHEN = "When calling send_report"
DO = "write the date as YYYY-MM-DD"
TOOL = {
    "name": "send_report",
    "description": "Send the daily report.",
    "parameters": {
        "type": "object",
        "properties": {"date": {"type": "string"}},
        "required": ["date"],
    },
}
CASE = {
    "request": "Send the report for 14/03/2026.",
    "tool": TOOL,
    "expect": {"date": "2026-03-14"},
}
RIGHT = calls("send_report", date="2026-03-14")
WRONG = calls("send_report", date="14/03/2026")


def lesson(**changes):
    """The model's answer to the night's first topic."""
    return {"lessons": [{"about": [1], "rule": f"{WHEN}, {DO}.", "cases": [CASE]} | changes]}


def follows_the_rule(request):
    return RIGHT if DO in request.system else WRONG
