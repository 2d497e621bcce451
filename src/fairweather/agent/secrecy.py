"""Notices a key, password or private address in what was typed, before anything keeps it.

A secret of ours, one that belongs in a setting, stops the request. Other text that looks like a
secret may be the user's own note: the rules may act on it, but no model or history gets it.
"""

import re
from contextlib import suppress

from fairweather.core.context import Context
from fairweather.core.errors import NotUnderstood, StorageError

REFUSAL = (
    "That looks like a setting or a secret, so I did nothing with it and kept none of it. In a"
    " terminal, `fairweather config set NAME` asks for the value without showing it, and"
    " `fairweather config` lists the names."
)
SHORTEST = 6  # characters in a key

_CUE = "key|token|pass|pwd|secret|credential|config|://"
_PASSWORD = r"pass ?(?:word|phrase)s?|passwd|pwd"
_CREDENTIAL = rf"(?:api ?)?keys?|tokens?|secrets?|credentials?|{_PASSWORD}"
_SERVICE = (
    r"api(?: ?keys?)?|omdb|news ?api|open ?weather(?: ?map)?|owm|open ?ai|anthropic|model|llm"
    r"|caldav|nextcloud|sync|peers?|bearer|fairweather"
)
_NOTICES = r"notify|notifications?|notices|alerts|apprise|webhook|calendars?|feed"
_PRIVATE_ADDRESS = (
    r"\b(?!https?:|file:)[a-z][a-z0-9]{1,20}://\S"
    r"|://[^\s/@]{1,200}@|://\S{0,300}(?:hook|\.ics\b|(?:key|token|appid)=)"
)
_DATE_OR_TIME = r"\d[\d:.T/+Z-]*(?:[ap]m|st|nd|rd|th|mins?|minutes|hours?)?"


class SecretRefused(NotUnderstood):
    def __init__(self) -> None:
        super().__init__(REFUSAL)


def holds_our_secret(ctx: Context, text: str) -> bool:
    odd = _odd_words(text)
    if odd and _is_in_the_settings(ctx, text, odd):
        return True
    if not re.search(_CUE, text, re.IGNORECASE):
        return False
    if _has(r"^\W*(?:(?:fw|fairweather) +)?config +set", text):
        return True
    if _has(_NOTICES, text) and re.search(_PRIVATE_ADDRESS, text, re.IGNORECASE):
        return True
    return _has(_SERVICE, text) and _has(_CREDENTIAL, text) and _gives_a_value(text, odd)


def may_hold_a_secret(text: str) -> bool:
    odd = _odd_words(text)
    if any(map(_is_random, odd)):
        return True
    if not re.search(_CUE, text, re.IGNORECASE):
        return False
    return bool(
        re.search(_PRIVATE_ADDRESS, text, re.IGNORECASE)
        or _has(rf"(?:{_PASSWORD}|api ?key) +\w+", text.replace(":", " ").replace("=", " "))
        or (_has(_CREDENTIAL, text) and (_has(_SERVICE, text) or _gives_a_value(text, odd)))
    )


def is_private(ctx: Context, text: str) -> bool:
    return may_hold_a_secret(text) or holds_our_secret(ctx, text)


def _has(words: str, text: str) -> bool:
    """Whole words, however they are joined: api_key, api-key and "api key" are alike."""
    return bool(re.search(rf"(?<!\w)(?:{words})\b", re.sub(r"[\s_-]+", " ", text), re.IGNORECASE))


def _odd_words(text: str) -> list[str]:
    """Those that are long enough for a key, and are not spelled as words, dates or times are."""
    words = (word.strip("\"'“”‘’`.,;:!?()<>#@+") for word in text.replace("=", " ").split())
    return [
        word
        for word in words
        if len(word) >= SHORTEST
        and word.isascii()
        and not _is_plain(word)
        and (word.isdecimal() or not re.fullmatch(_DATE_OR_TIME, word))
    ]


def _is_plain(word: str) -> bool:
    letters = word.replace("'", "").replace("-", "")
    return letters.isalpha() and letters[1:].islower() and len(letters) < 20


def _is_random(word: str) -> bool:
    """Letters and digits mixed as no name, date or flight number mixes them."""
    if word.startswith("sk-"):
        return True
    if len(word) < 8 or not word.replace("-", "").replace("_", "").isalnum():
        return False
    changes = len(re.findall(r"(?<=\d)[A-Za-z]|(?<=[A-Za-z])\d", word))
    return changes >= (1 if len(word) >= 16 else 3)


def _gives_a_value(text: str, odd: list[str]) -> bool:
    if any(not _has(rf"^(?:(?:{_SERVICE}|{_CREDENTIAL}) ?)+$", word) for word in odd):
        return True
    stated = rf"(?:{_CREDENTIAL})(?: for \w+)?(?: is | ?[:=] ?)\S+(?<!ing)(?<!ed)(?<!due)$"
    is_assigned = _has("^(?:set|change|update)", text) and _has(rf"(?:{_CREDENTIAL}) to \S+$", text)
    return is_assigned or _has(stated, text.rstrip(".!\"' \n"))


def _is_in_the_settings(ctx: Context, text: str, odd: list[str]) -> bool:
    """Whether it quotes a saved secret, or gives a value after a secret setting's name."""
    with suppress(StorageError):
        saved = " ".join(map(str, [*ctx.settings.file.values(), *ctx.settings.environ.values()]))
        if not any("_" in word or word in saved for word in odd):
            return False  # and no skill has had to be loaded
        for setting in (each for each in ctx.registry.settings() if each.secret):
            values = re.split(r"[\s=]+", ctx.settings.text(setting) or "")
            is_named = "_" in setting.name and re.search(
                rf"{re.escape(setting.name)}\W+(?:(?:to|is|as) +)?\S+$", text.strip(), re.IGNORECASE
            )
            if is_named or any(value in word for word in odd for value in values if _is_odd(value)):
                return True
    return False


def _is_odd(word: str) -> bool:
    return bool(_odd_words(word))
