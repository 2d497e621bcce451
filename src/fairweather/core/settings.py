"""Settings: a TOML file, overridden by FAIRWEATHER_<NAME> variables."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from fairweather.core.errors import FairweatherError, StorageError
from fairweather.core.folders import write_private
from fairweather.core.replies import Line, Span, line

T = TypeVar("T")


class Setting(NamedTuple, Generic[T]):
    """`parse` turns text into the value, or raises ValueError with what it should have been.

    A personal setting may be changed by a sentence or a tool. The rest, such as addresses and
    keys, change only through `fairweather config`, the file or the page.
    """

    name: str
    summary: str
    parse: Callable[[str], T]
    default: T
    secret: bool = False
    personal: bool = False
    usual_variable: str | None = None
    vet: Callable[[str], None] | None = None  # as `parse`, but too slow for every read
    describe: Callable[[T], str] | None = None  # the value as understood, where typing may differ

    def understood(self, text: str) -> str:
        return self.describe(self.read(text)) if self.describe else text

    @property
    def variable(self) -> str:
        return f"FAIRWEATHER_{self.name.upper()}"

    def refuse_blank(self, text: str) -> None:
        if not text.strip(", \t\r\n\xa0"):
            raise FairweatherError(
                f"That is blank, so the setting {self.name} is left as it was."
                f" `fairweather config unset {self.name}` removes it."
            )

    def read(self, text: str, source: str = "", *, saving: bool = False) -> T:
        try:
            if saving and not " ".join(text.split()).isprintable():
                raise ValueError("must hold only printable characters")
            if saving and self.name.endswith("_key") and not re.fullmatch("[!-~]+", text.strip()):
                raise ValueError("must be the key alone: one word of ASCII characters")
            if saving and self.vet:
                self.vet(text)
            return self.parse(text.strip())
        except ValueError as error:
            is_private = self.secret or re.search("://[^/]*@|key=", text)
            shown = "" if is_private else f", not '{text}'"
            raise FairweatherError(f"The setting {self.name}{source} {error}{shown}.") from error


def one_of(*options: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if text.lower() not in options:
            raise ValueError(f"must be one of {', '.join(options)}")
        return text.lower()

    return parse


def number(lowest: float, highest: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        if not text.removeprefix("-").replace(".", "", 1).isdecimal():
            raise ValueError("must be a number")
        if not lowest <= float(text) <= highest:
            raise ValueError(f"must be from {lowest:g} to {highest:g}")
        return float(text)

    return parse


def yes_or_no(text: str) -> bool:
    return one_of("true", "false", "yes", "no", "on", "off")(text) in ("true", "yes", "on")


def address(text: str) -> str:
    if not text.lower().startswith(("http://", "https://")):
        raise ValueError("must start with https:// or http://")
    host = text.partition("://")[2].partition("/")[0].rpartition("@")[2]
    if not re.fullmatch(r"(\[[\da-fA-F:.]+\]|\w[\w.-]*)(:\d{1,5})?", host) or " " in text:
        raise ValueError("must be one web address, with a host")
    return text.rstrip("/")


PLACE: Setting[str | None] = Setting("place", "Where you live", str, None, personal=True)
UNITS: Setting[str | None] = Setting(
    "units",
    "metric or imperial; unset, it follows your country",
    one_of("metric", "imperial"),
    None,
    personal=True,
)
GENERAL_SETTINGS: tuple[Setting[Any], ...] = (PLACE, UNITS)


def variable_wins(variable: str) -> Line:
    return line(Span(f"{variable} is set, and wins until you unset it.", "warn"))


class Settings:
    def __init__(self, path: Path, environ: Mapping[str, str]) -> None:
        self.path = path
        self.environ = environ

    def get(self, setting: Setting[T]) -> T:
        if variable := self.overriding_variable(setting):
            return setting.read(self.environ[variable], f" (from {variable})")
        if text := self.stored(setting.name):
            return setting.read(text, f" (in {self.path})")
        return setting.default

    def overriding_variable(self, setting: Setting[Any]) -> str | None:
        names = (setting.variable, setting.usual_variable)
        return next((name for name in names if name and self.environ.get(name, "").strip()), None)

    def override_warning(self, setting: Setting[Any]) -> list[Line]:
        """For the reply to a change that a variable will hide."""
        variable = self.overriding_variable(setting)
        return [variable_wins(variable)] if variable else []

    def text(self, setting: Setting[Any]) -> str | None:
        """The setting as it was written, wherever that was."""
        variable = self.overriding_variable(setting)
        return self.environ[variable] if variable else self.stored(setting.name)

    def stored(self, name: str) -> str | None:
        """What the file says. A TOML list reads as its items separated by spaces."""
        value = self.file.get(name)
        if isinstance(value, list):
            return " ".join(map(str, value))
        return None if value is None else str(value).strip()

    def set(self, setting: Setting[Any], text: str | None) -> None:
        """Check and save a setting; None unsets it."""
        if text is not None:
            setting.refuse_blank(text)
            setting.read(text, saving=True)
        self.store(setting.name, text)

    def store(self, name: str, text: str | None) -> None:
        """Save without checking, keeping the file's comments and layout."""
        import tomlkit

        self._parse(current := self._read())
        document = tomlkit.parse(current)
        for spelling in [key for key in document if _plain_name(key) == name]:
            if spelling != name or text is None:
                del document[spelling]
        if text is not None:
            document[name] = text
        write_private(self.path, tomlkit.dumps(document))
        self.__dict__.pop("file", None)

    @cached_property
    def file(self) -> dict[str, Any]:
        return self._parse(self._read())

    def _read(self) -> str:
        try:
            return self.path.read_text("utf-8-sig")
        except FileNotFoundError:
            return ""
        except UnicodeDecodeError as error:
            raise StorageError(f"{self.path} is not UTF-8 text. Save it as UTF-8.") from error

    def _parse(self, text: str) -> dict[str, Any]:
        if not text:
            return {}
        import tomllib

        try:
            document = tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            raise StorageError(
                f'{self.path} is not valid TOML: {error}. Each line is name = "value".'
            ) from error
        for name, value in document.items():
            if isinstance(value, dict) and value:  # every setting below it would be lost
                raise StorageError(
                    f"{self.path} has a section, [{name}], but settings belong to none."
                    ' Take the heading out, and write each as name = "value".'
                )
        return {_plain_name(name): value for name, value in document.items()}


def _plain_name(name: str) -> str:
    return name.lower().replace("-", "_")
