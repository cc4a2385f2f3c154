"""The help of the commands that run inside an agent's turn."""

_COMMON = """
  --inbox DIR       the inbox, in place of APPROVAL_BOT_INBOX
  --env-file FILE   read settings from this file
  -h, --help        show this help"""

HELP = {
    "log": """usage: approval-bot log AGENT TYPE SOURCE CONTEXT SIGNAL [HINT] [options]
       approval-bot log auto [AGENT [CONTEXT [HINT]]] [options]

Record a failure or a piece of feedback, with secrets removed. The bot need not be running.
`log auto` reads the JSON that `detect` prints from standard input.

  TYPE              error, correction, positive, requery or pattern
  SOURCE            such as exec_fail, user_nlp, user_emoji, requery or auto
  CONTEXT           what the agent was doing
  SIGNAL            the error, or the user's words
  HINT              the lesson: what to do next time

  --session ID      the agent session
  --tool NAME       the tool that failed
  --category NAME   events of one category can become one skill
  --project DIR     keep what is learned from this within one project"""
    + _COMMON
    + """

example:
  approval-bot log main error exec_fail "saving config" "trailing comma" "Validate JSON first"
""",
    "detect": """usage: approval-bot detect [TEXT] [--pipe]

Say whether TEXT, or standard input, is praise, a correction or a repeated question.
Prints {type, source, signal, confidence} as JSON and stores nothing.

  --pipe            print nothing when there is no feedback
  -h, --help        show this help

example:
  echo "use pnpm, not npm" | approval-bot detect --pipe | approval-bot log auto main
""",
    "hook": """usage: approval-bot hook [options]

Record failed calls and feedback from the JSON that Claude Code, Codex or Hermes gives a hook on
standard input. Before a call, print the host's refusal if an approved guard stops it.
Always exits 0. `approval-bot connect` sets it up.

  --host HOST       the host that calls (default: guessed from the JSON)
  --agent NAME      whose events these are (default: the host's name)
  --boot            answer SessionStart with the approved rules"""
    + _COMMON
    + "\n",
    "boot": """usage: approval-bot boot [options]

Print the approved rules that a fresh agent session should start with.
With APPROVAL_BOT_BOOT_ERRORS=true, the last five errors follow.

  --agent NAME      the rules for this agent (default: every agent's rules)"""
    + _COMMON
    + "\n",
}
