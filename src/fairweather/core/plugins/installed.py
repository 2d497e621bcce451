"""Skills from other packages, with an index that spares most requests from importing them."""

import json
import sys
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from fairweather.core.actions import Handler, Skill
from fairweather.core.errors import FairweatherError
from fairweather.core.folders import write_private
from fairweather.core.plugins.entry_points import Entry, find_entries, stamps_of
from fairweather.core.registry import Registry


class Record(NamedTuple):
    """What the index knows of one plugin. It holds for as long as the stamped files do."""

    stamps: dict[str, str]
    fault: str
    skill: str
    settings: list[str]
    phrases: dict[str, list[str]]  # by action


class InstalledPlugins:
    """Threads may share one. A process imports each plugin once, so an edit needs a new process."""

    def __init__(self, index_file: Path, built_in: Registry) -> None:
        self._index_file = index_file
        self._built_in = built_in
        self._lock = RLock()
        self._folders: dict[str, str] | None = None
        self._records: dict[Entry, Record] = {}
        self._skills: dict[Entry, Skill] = {}
        self._handlers: dict[Entry, list[Handler]] = {}
        self._first_seen: dict[str, str] = {}

    def skills(self) -> list[Skill]:
        with self._lock:
            self._load_all()
            return [self._skills[entry] for entry, each in self._judged().items() if not each.fault]

    def skill_for(self, action: str) -> Skill | None:
        with self._lock:
            for entry, record in self._judged().items():
                if action in record.phrases and not record.fault:
                    if not self._load(entry):
                        raise FairweatherError(_skipped(entry, self._records[entry]))
                    return self._skills[entry]
            return None

    def handlers_for(self, action: str) -> list[Handler]:
        skill = self.skill_for(action)
        with self._lock:
            entries = (entry for entry, each in self._skills.items() if each is skill)
            return [handler for entry in entries for handler in self._handlers[entry]]

    def phrases(self) -> list[tuple[str, str]]:
        return [
            (action, phrase)
            for record in self._judged().values()
            for action, phrases in record.phrases.items()
            for phrase in phrases
            if not record.fault
        ]

    def faults(self) -> list[str]:
        return [_skipped(entry, record) for entry, record in self._judged().items() if record.fault]

    def _judged(self) -> dict[Entry, Record]:
        """Each plugin's record, with a fault for any that wants a name an earlier one has."""
        judged, owners = {}, dict[str, str]()
        with self._lock:
            self._look()
            records = dict(self._records)
        for entry, record in records.items():
            names = [f"skill '{record.skill}'", *(f"setting '{name}'" for name in record.settings)]
            if not record.fault and (name := next(filter(owners.get, names), None)):
                record = record._replace(fault=f"the plugin '{owners[name]}' has the {name}")
            if not record.fault:
                owners |= dict.fromkeys(names, entry.name)
            judged[entry] = record
        return judged

    def _look(self) -> None:
        """Installing or removing a package changes its folder, and only then is there work."""
        folders = stamps_of(filter(None, sys.path))
        if folders == self._folders:
            return
        (indexed_folders, index), records = self._read_index(), {}
        for entry in index if folders == indexed_folders else find_entries():
            known = index.get(entry)
            if entry in self._skills and entry in self._records:
                records[entry] = self._records[entry]
            elif known and known.stamps == stamps_of(known.stamps):
                records[entry] = known
            else:
                records[entry] = self._import(entry)
        self._folders, self._records = folders, records
        if (indexed_folders, index) != (folders, records):
            self._write_index()

    def _load_all(self) -> None:
        """Broken ones are tried again, as the cause may lie outside their own files."""
        self._look()
        for entry in self._records:
            self._load(entry)

    def _load(self, entry: Entry) -> bool:
        if entry not in self._skills:
            known, self._records[entry] = self._records[entry], self._import(entry)
            if known != self._records[entry]:
                self._write_index()
        return entry in self._skills

    def _import(self, entry: Entry) -> Record:
        from fairweather.core.plugins.loading import load_plugin

        skill, handlers, fault, stamps = load_plugin(entry, self._built_in)
        # Python keeps the code that it first read, and the index must not pass that off as new.
        stamps = {path: self._first_seen.setdefault(path, mark) for path, mark in stamps.items()}
        if not skill:
            return Record(stamps, fault, "", [], {})
        self._skills[entry], self._handlers[entry] = skill, handlers
        phrases = {action.name: list(action.phrases) for action in skill.actions}
        return Record(stamps, "", skill.name, [each.name for each in skill.settings], phrases)

    def _read_index(self) -> tuple[dict[str, str], dict[Entry, Record]]:
        """The stamps of the folders that were searched, and what was found in them."""
        try:
            stored = json.loads(self._index_file.read_bytes())
            return stored["folders"], {Entry(*e): Record(*r) for e, r in stored["plugins"]}
        except (OSError, ValueError, TypeError, LookupError):
            return {}, {}

    def _write_index(self) -> None:
        index = {"folders": self._folders, "plugins": list(self._records.items())}
        with suppress(OSError):
            if self._index_file.parent.exists():  # reading a sentence leaves no folder behind
                write_private(self._index_file, json.dumps(index))


def _skipped(entry: Entry, record: Record) -> str:
    return f"The plugin '{entry.name}' was skipped: {record.fault}."
