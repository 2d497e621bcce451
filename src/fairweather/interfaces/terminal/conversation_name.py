"""Names the conversation that a one-shot command belongs to."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path

STARTED = 19  # the field of /proc/PID/stat, counted from after the name, that holds the start time


def conversation_name(environ: Mapping[str, str]) -> str:
    """One for each terminal, and another for its captured output, such as a status bar's."""
    leader = os.getsid(0) if hasattr(os, "getsid") else 0
    window = environ.get("WT_SESSION") or environ.get("TERM_SESSION_ID") or ""
    return (
        f"{leader}:{_start_time(leader)}:{window}:{'shown' if sys.stdout.isatty() else 'captured'}"
    )


def _start_time(process: int) -> str:
    """Process numbers are used again, and a new terminal must not inherit an old one's rows."""
    try:
        return Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[STARTED]
    except (OSError, IndexError, UnicodeDecodeError):
        return ""
