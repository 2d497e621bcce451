"""One official warning, whichever service it came from."""

from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

SEVERITIES = ("Unknown", "Minor", "Moderate", "Severe", "Extreme")


class Alert(NamedTuple):
    """Times are timestamps. It is cached as a list of these fields."""

    id: str
    replaces: Sequence[str] = ()
    event: str = ""  # empty for a message that only withdraws others
    severity: str = "Unknown"
    start: float | None = None
    end: float | None = None
    issuer: str = ""
    headline: str = ""
    instruction: str = ""
    link: str = ""

    @property
    def rank(self) -> int:
        return SEVERITIES.index(self.severity)

    @property
    def is_severe(self) -> bool:
        return self.rank >= SEVERITIES.index("Severe")


def in_force(messages: Iterable[Alert], now: float) -> list[Alert]:
    """Without those that are over, replaced or withdrawn, and without copies. Worst first."""
    listed = list(messages)
    replaced = {old for each in listed for old in each.replaces if old != each.id}
    kept: dict[object, Alert] = {}
    for each in listed:
        if each.event and each.id not in replaced and (each.end is None or each.end > now):
            kept.setdefault((each.event, each.severity, each.start, each.end, each.issuer), each)
    return sorted(kept.values(), key=lambda each: (-each.rank, each.start or 0))


def severity_of(word: str) -> str:
    return word.capitalize() if word.capitalize() in SEVERITIES else "Unknown"


def instant(text: str | None) -> float | None:
    """A time that can't be read is unknown, since the warning still matters."""
    try:
        moment = datetime.fromisoformat(text or "")
    except ValueError:
        return None
    is_plausible = 2000 <= moment.year < 2200
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() if is_plausible else None
