"""Reads a message in the Common Alerting Protocol, for one place."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser

from fairweather.core.replies import one_line
from fairweather.weather.alerts.alert import Alert, instant, severity_of

WEATHER = {"Met"}
# Some issuers file floods, fires and heat under these.
BORDERING = {"Geo", "Env", "Fire", "Health"}
OF_THE_WEATHER = re.compile(
    "flood|fire|heat|cold|avalanche|landslide|storm|rain|snow|hitze|hochwasser|uv", re.IGNORECASE
)
LEVELS = {"2": "Moderate", "3": "Severe", "4": "Extreme"}  # MeteoAlarm's; 1 is green
KM_IN_DEGREE = 111.2

Point = tuple[float, float]  # latitude and longitude


class _NoDoctype(TreeBuilder):
    """Entities can be declared only in a doctype, and no real message has one."""

    def doctype(self, name: str, pubid: str | None, system: str | None) -> None:
        raise ValueError("it has a doctype")


def read_cap(document: bytes, point: Point) -> list[Alert]:
    """A warning for each event that covers the point, or else what the message withdraws.

    Raises ValueError if it is not such a message.
    """
    parser = XMLParser(target=_NoDoctype())
    try:
        parser.feed(document)
        root = parser.close()
    except (ParseError, LookupError) as error:
        raise ValueError("it is not XML") from error
    if not (name := _text(root, "identifier")):
        raise ValueError("it is not an alert")
    kind = _text(root, "msgType")
    if _text(root, "status") != "Actual" or kind not in ("Alert", "Update", "Cancel"):
        return []
    earlier = [each.split(",") for each in _text(root, "references").split()]
    message = Alert(name, [each[1] for each in earlier if len(each) > 1 and kind != "Alert"])
    infos = [each for each in root.iterfind("{*}info") if _applies(each, point)]
    if kind == "Cancel" or not infos:
        return [message]
    language = min(map(_language, infos), key=lambda each: not each.startswith("en"))
    return [_warning(message, root, each) for each in infos if _language(each) == language]


def _warning(message: Alert, root: Element, info: Element) -> Alert:
    start = _text(info, "onset") or _text(info, "effective") or _text(root, "sent")
    return message._replace(
        event=_text(info, "event") or _text(info, "headline") or "Warning",
        severity=LEVELS.get(_level(info)) or severity_of(_text(info, "severity")),
        start=instant(start),
        end=instant(_text(info, "expires")),
        issuer=_text(info, "senderName") or _text(root, "sender"),
        headline=_text(info, "headline"),
        instruction=_text(info, "instruction"),
        link=_text(info, "web"),
    )


def _applies(info: Element, point: Point) -> bool:
    categories = set(_texts(info, "category"))
    is_weather = WEATHER & categories or (
        BORDERING & categories and OF_THE_WEATHER.search(_text(info, "event"))
    )
    is_over = _text(info, "urgency") == "Past" or "AllClear" in _texts(info, "responseType")
    if not is_weather or is_over or _level(info) == "1":
        return False
    areas = info.findall("{*}area")
    return not areas or any(_covers(area, point) for area in areas)


def _covers(area: Element, point: Point) -> bool:
    """An area that has only codes, or a shape that can't be read, is left to the server's match."""
    try:
        inside = [_in_polygon(each, point) for each in _texts(area, "polygon") if each]
        inside += [_in_circle(each, point) for each in _texts(area, "circle") if each]
    except ValueError:
        return True
    return any(inside) or not inside


def _point(text: str) -> Point:
    latitude, longitude = map(float, text.split(","))
    return latitude, longitude


def _in_polygon(text: str, point: Point) -> bool:
    corners, (y, x) = [_point(each) for each in text.split()], point
    crossings = sum(
        (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1)
        for (y1, x1), (y2, x2) in pairwise([*corners, corners[0]])
    )
    return crossings % 2 == 1


def _in_circle(text: str, point: Point) -> bool:
    centre, radius = text.split()
    (y1, x1), (y, x) = _point(centre), point
    across = ((x - x1 + 180) % 360 - 180) * math.cos(math.radians(y))
    return math.hypot(y - y1, across) * KM_IN_DEGREE <= float(radius)


def _level(info: Element) -> str:
    named = {_text(p, "valueName"): _text(p, "value") for p in info.iterfind("{*}parameter")}
    return named.get("awareness_level", "")[:1]


def _language(info: Element) -> str:
    return _text(info, "language").lower() or "en-us"


def _texts(parent: Element, name: str) -> Iterator[str]:
    return (one_line(each.text or "") for each in parent.iterfind(f"{{*}}{name}"))


def _text(parent: Element, name: str) -> str:
    return next(_texts(parent, name), "")
