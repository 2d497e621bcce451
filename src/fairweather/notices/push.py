"""Sends a message to an Apprise URL. A URL is a secret, and is never shown."""

from typing import Any

from fairweather.core.errors import FairweatherError

PATIENCE = 15  # seconds for one message
NOT_AN_ADDRESS = "Apprise does not accept that URL."
READ_MENTIONS = ("discord", "guilded", "mmost", "rocket", "https://discord")


def is_accepted(url: str) -> bool:
    return bool(_apprise(url))


def _apprise(url: str) -> Any:
    """An Apprise that holds the URL, or an empty one."""
    import logging

    import apprise

    # Both log addresses, which would reach a terminal or a journal if anything set logging up.
    for library in ("apprise", "urllib3"):
        logging.getLogger(library).setLevel(logging.CRITICAL + 1)
    logging.getLogger("apprise").disabled = True  # it lowers its own level while it sends
    sender = apprise.Apprise(
        asset=apprise.AppriseAsset(app_id="Fairweather", app_desc="Fairweather", async_mode=False)
    )
    sender.add([url])
    return sender


def push(url: str, title: str, text: str) -> None:
    if not (sender := _apprise(url)):
        raise FairweatherError(NOT_AN_ADDRESS)
    if url.lower().startswith(READ_MENTIONS):  # so that a task's @everyone calls nobody
        title, text = (words.replace("@", "@\u200b") for words in (title, text))
    # Told that the body is text, Apprise escapes it for services that take HTML or Markdown.
    if not sender.notify(text, title, body_format="text", timeout=PATIENCE):
        raise FairweatherError("The service could not be reached, or refused the message.")
