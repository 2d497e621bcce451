"""The subcommands, by name. Each has a module here, which loading.py imports."""

COMMANDS = {
    "web": "Open the page: today, the week, travel and watches",
    "status": "One line for a status bar: the weather, and what is due",
    "run": "Deliver reminders and run watches",
    "service": "Start `run` at login, or stop doing so",
    "extract": "Find the tasks in a note or an email",
    "import": "Bring in tasks from a file",
    "export": "Write every task to standard output",
    "sync": "Sync with a CalDAV task list",
    "restore": "List the automatic backups, or go back to one",
    "config": "Show or change settings",
    "doctor": "Check that everything is in order",
    "parse": "Show how sentences are understood, without acting",
    "mcp": "Serve the actions to other agents as MCP tools",
    "a2a": "Answer other agents in plain words",
    "completion": "Print the script that completes words in your shell",
}

USAGE = """\
Fairweather keeps your to-do list, answers weather questions and gives travel
advice, in plain English.

  fw                                    Start a conversation
  fw add call Mom tomorrow at 5pm       Make one request
  fw "add mow the lawn when it's dry"   Quote words that hold ' # ! ? or $
  fw help                               See more examples

Commands (each takes --help):
{commands}

Options:
  --json      One JSON object for each reply
  --demo      Simulated weather and throwaway data
  --version   Show the version"""


def usage() -> str:
    commands = "\n".join(f"  {name:<12}{summary}" for name, summary in COMMANDS.items())
    return USAGE.format(commands=commands)
