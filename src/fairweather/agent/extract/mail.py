"""Turns a file's bytes into text, undoing the MIME of a saved email."""

import re
from codecs import BOM_UTF8
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message
from html.parser import HTMLParser

from fairweather.core.errors import FairweatherError

_TRANSPORT = rb"(?im)^(?:content-type|content-transfer-encoding|mime-version|message-id|received):"
HEADERS = ("from", "to", "subject", "date")
LONGEST_RAW_HEADER = 1000
REMEDY = "Save it as UTF-8, or paste it."
BLOCKS = ("p", "div", "li", "tr", "ul", "ol", "h1", "h2", "h3", "h4", "hr", "blockquote")
UNSEEN = ("style", "script", "title", "blockquote")


class _ShortHeaders(policy.Compat32):
    """The library takes quadratic time over a long header."""

    def header_source_parse(self, sourcelines: list[str]) -> tuple[str, str]:
        name, value = super().header_source_parse(sourcelines)
        return name, value[:LONGEST_RAW_HEADER]


def text_of(data: bytes) -> str:
    data = data.removeprefix(BOM_UTF8).lstrip(b"\r\n")
    head = re.split(rb"\r?\n\r?\n", data, maxsplit=1)[0]
    try:
        if re.match(rb"From |[\w-]+:", head) and re.search(_TRANSPORT, head):
            return _from_mime(message_from_bytes(data, policy=_ShortHeaders()))
        text = data.decode()
    except UnicodeDecodeError:
        raise FairweatherError(f"That is not UTF-8 text. {REMEDY}") from None
    except (MessageError, LookupError, ValueError, RecursionError):
        raise FairweatherError("I can't read that email. Paste its text instead.") from None
    if "\0" in text:
        raise FairweatherError(f"That holds NUL bytes, as binary and UTF-16 files do. {REMEDY}")
    return text


def _from_mime(message: Message) -> str:
    """The headers that matter and the body, as if pasted. Attachments are passed over."""
    raw = {name.lower(): value for name, value in message.raw_items()}
    head = "".join(
        f"{name}: {' '.join(str(policy.default.header_fetch_parse('x', raw[name])).split())}\n"
        for name in HEADERS
        if name in raw
    )
    parts = [part for part in message.walk() if part.get_content_disposition() != "attachment"]
    for kind in ("text/plain", "text/html"):
        for part in parts:
            payload = part.get_content_type() == kind and part.get_payload(decode=True)
            if isinstance(payload, bytes) and payload.strip():
                body = payload.decode(part.get_content_charset("utf-8"))
                return f"{head}\n{body if kind == 'text/plain' else _Page(body).text}"
    raise FairweatherError("That email has no text in it. I don't read attachments.")


class _Page(HTMLParser):
    """The words of an HTML body, with its lists as bullets and without its quoted replies."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._pieces: list[str] = []
        self._unseen = 0
        self.feed(f"{html}<br>")  # not closed: what is left is an unfinished tag, and slow to scan
        self.text = "".join(self._pieces)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._unseen += tag in UNSEEN
        self._pieces.append(
            {"li": "\n- ", "br": "\n", "td": " "}.get(tag, "\n\n" * (tag in BLOCKS))
        )

    def handle_endtag(self, tag: str) -> None:
        self._unseen = max(0, self._unseen - (tag in UNSEEN))
        self._pieces.append("\n\n" * (tag in BLOCKS and tag != "li"))

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self._pieces.append(re.sub(r"\s+", " ", data))
