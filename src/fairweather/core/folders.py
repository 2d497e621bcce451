"""Where Fairweather keeps things, and how it keeps them private."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

# For settings, data and the cache: the variable that names the folder, and its place under home.
USUAL_FOLDERS = {
    "linux": [
        ("XDG_CONFIG_HOME", ".config"),
        ("XDG_DATA_HOME", ".local/share"),
        ("XDG_CACHE_HOME", ".cache"),
    ],
    "darwin": [
        ("XDG_CONFIG_HOME", "Library/Application Support"),
        ("XDG_DATA_HOME", "Library/Application Support"),
        ("XDG_CACHE_HOME", "Library/Caches"),
    ],
    "win32": [("LOCALAPPDATA", "AppData/Local")] * 3,
}


class Folders(NamedTuple):
    config: Path
    data: Path
    cache: Path

    @classmethod
    def within(cls, folder: Path) -> "Folders":
        return cls(folder, folder, folder)

    @classmethod
    def find(cls, environ: Mapping[str, str]) -> "Folders":
        if chosen := environ.get("FAIRWEATHER_DIR"):
            return cls.within(Path(chosen).expanduser().absolute())
        # Importing platformdirs for these three paths would take a twelfth of a plain request.
        usual = []
        for variable, default in USUAL_FOLDERS.get(sys.platform, USUAL_FOLDERS["linux"]):
            base = Path(environ.get(variable, ""))
            usual.append((base if base.is_absolute() else Path.home() / default) / "fairweather")
        return cls(*usual)

    @property
    def settings_file(self) -> Path:
        return self.config / "settings.toml"

    @property
    def database_file(self) -> Path:
        return self.data / "fairweather.db"

    @property
    def cache_file(self) -> Path:
        return self.cache / "cache.db"


def touch_private(path: Path) -> Path:
    """Make the file, if it is missing, so that only its owner can read it."""
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
    return path


def write_private(path: Path, text: str) -> None:
    """Replace the file in one step, so that a crash or a full disk leaves the old one."""
    target = path.resolve()  # a link from a dotfiles folder stays a link
    draft = touch_private(target.with_name(f".{target.name}.{os.urandom(4).hex()}"))
    try:
        with draft.open("w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
