"""Where Fairweather keeps things, and how it keeps them private."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple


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
        from platformdirs import PlatformDirs

        usual = PlatformDirs("fairweather", appauthor=False)
        return cls(usual.user_config_path, usual.user_data_path, usual.user_cache_path)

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
