"""Reads the sights in Wikivoyage's wikitext, and guesses which are best known and which indoors."""

import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import mwparserfromhell
from mwparserfromhell.nodes import Template

from fairweather.core.replies import one_line
from fairweather.places.spelling import fold
from fairweather.travel.manifest import Interest
from fairweather.travel.sights.activities import Activity, Need

LONGEST_NAME = 80
LONGEST_SECTION = 100_000
ENOUGH_LISTINGS = 5  # a page with fewer names its sights in bold instead
INDOOR = (
    "museum museums museo musee museu gallery galleries galleria aquarium planetarium cathedral"
    " church churches basilica chapel mosque synagogue abbey minster duomo palace palazzo palais"
    " house hall library theatre theater opera cinema cinemas spa baths centre center exhibition"
    " institute mansion brewery distillery casino arcade indoor collection studio mall karaoke"
)
OUTDOOR = (
    "park parks garden gardens arboretum beach beaches square plaza piazza bridge lake river falls"
    " waterfall mount mountain hill hills trail walk promenade esplanade pier harbour harbor"
    " island zoo ruins acropolis fort fortress castle walls gate monument memorial statue"
    " fountain cemetery stadium temple shrine street town quarter common viewpoint greenway"
)
LOCAL = r"\b(markets?|bazaars?|souks?|mercado|marche|mercato|walks?|hammam)\b"
EVERYDAY = r"\b(cinemas?|karaoke|fitness|gym|bowling|golf|post office)\b"
SEASONAL = r"event|festival|holiday|annual"
CLOSED = r"(permanently|temporarily|currently) closed|closed (for|until|since|permanently)"
NOT_PROSE = r"\{\{\s*(see|do|buy|eat|drink|sleep|listing)\b[^{}]*|\[\[(file|image):.*"
OF_KIND: dict[str, Interest] = {"eat": "food", "drink": "nightlife"}
CAFE = r"\b(cafes?|coffee|tea ?(rooms?|houses?)?|juice)\b"
MUSEUM = r"\b(muse(um|ums|o|e|u)|galler(y|ies|ia)|collection|pinacoteca|kunsthalle)\b"
FOR_CHILDREN = (
    r"\b(zoo|aquarium|planetarium|science|toys?|children\w*|kids|farm|legoland|playground"
    r"|(theme|amusement|water|wildlife|safari|adventure) ?park|natural history|railway)\b"
)
OF_CHILDREN = (
    r"(?<!not )(?<!unsuitable )\b(for|with) (kids|children|families|the family)|family friendly"
)
CLOSE_BY = r"day.?trip|excursion|\b(\d\d|half an hour|an hour) ?(min|km|mi\b|by|away|from)"
NEED_WORDS: dict[Need, str] = {
    "warm": r"\b(beach(es)?|lido|water ?park|snorkell?ing|surfing)\b",
    "snow": r"\b(ski|skiing)\b",
    "clear": r"\b(viewpoint|lookout|observation deck)\b",
}


class Sight(NamedTuple):
    name: str
    merit: float  # from what the listing itself holds
    heading: str = ""
    description: str = ""
    kind: str = "see"


def position(wikitext: str) -> tuple[float, float] | None:
    """From the page's {{geo}} template."""
    number = r"\s*(?:\w+\s*=\s*)?(-?\d+(?:\.\d+)?)\s*"
    match = re.search(rf"\{{\{{\s*geo\s*\|{number}\|{number}", wikitext, re.IGNORECASE)
    return (float(match[1]), float(match[2])) if match else None


def districts(title: str, wikitext: str) -> list[str]:
    """The titles of a city's district pages, those that its sights link to most coming first."""
    link = rf"\[\[\s*({re.escape(title)}/[^]|#\n]+)"
    linked = [name.strip() for name in re.findall(link, wikitext.replace("_", " "))]
    for_sights = re.findall(link, _section(wikitext, "See").replace("_", " "))
    return sorted(dict.fromkeys(linked), key=lambda name: -for_sights.count(name))


def activities_in(wikitext: str, district_texts: Sequence[str] = ()) -> list[Activity]:
    """The best known first. Page order is no guide, so this goes by how much is written."""
    own = list(_listings(wikitext))
    sights = own + [sight for text in district_texts for sight in _listings(text)]
    bold = _bold_names(wikitext)
    if sum(sight.kind not in OF_KIND for sight in own) < ENOUGH_LISTINGS:
        sights += [Sight(name, 0) for name in bold]
    highlights, prose = {_key(name) for name in bold}, re.sub(NOT_PROSE, "", wikitext.casefold())

    def renown(sight: Sight) -> float:
        mentions = prose.count(sight.name.casefold())
        return sight.merit + 2 * (_key(sight.name) in highlights) + 0.5 * min(mentions, 3)

    best: dict[str, Sight] = {}
    for sight in sorted(sights, key=renown, reverse=True):
        best.setdefault(_key(sight.name), sight)
    return [*map(_activity, best.values()), *_day_trips(wikitext)]


def _section(wikitext: str, name: str) -> str:
    """Cut out before parsing, which takes most of a second for the whole of a large page."""
    pattern = rf"^== *{name}\b[^=\n]*== *$(.*?)(?=^==[^=]|\Z)"
    match = re.search(pattern, wikitext, re.MULTILINE | re.DOTALL | re.IGNORECASE)
    return match[1][:LONGEST_SECTION] if match else ""


def _listings(wikitext: str) -> Iterator[Sight]:
    for section in ("See", "Do", "Buy", "Eat", "Drink"):
        heading = ""
        code = mwparserfromhell.parse(_section(wikitext, section), skip_style_tags=True)
        for node in code.nodes:
            if isinstance(node, mwparserfromhell.nodes.Heading):
                heading = fold(str(node.title))
            elif isinstance(node, Template) and not re.search(SEASONAL, heading):
                sight = _sight(node, heading)
                if sight and (section != "Buy" or re.search(LOCAL, fold(sight.name))):
                    yield sight


def _sight(template: Template, heading: str) -> Sight | None:
    def field(name: str) -> str:
        return str(template.get(name).value).strip() if template.has(name) else ""

    kind = str(template.name).strip().lower()
    kind = field("type").lower() if kind in ("listing", "marker") else kind
    if kind not in ("see", "do", "buy", *OF_KIND):
        return None
    # A name may be a template that only the server can fill in.
    name, description = _plain(field("name")) or _plain(field("wikipedia")), field("content")
    if not 0 < len(name) <= LONGEST_NAME:
        return None
    if re.search(CLOSED, f"{name} {field('hours')} {description[:120]}", re.IGNORECASE):
        return None
    merit = sum(
        (
            1.5 * bool(field("wikidata") or field("wikipedia")),
            0.5 * bool(field("image")),
            0.5 * (kind == "see"),
            min(len(description) / 400, 1),
            -3 * bool(re.search(EVERYDAY, fold(name))),
        )
    )
    return Sight(name, merit, heading, fold(description[:200]), kind)


def _bold_names(wikitext: str) -> list[str]:
    """Such as "Old North Church", but not "very impressive" or "Free admission"."""
    bold = re.findall(r"'''(.{3,120}?)'''", _section(wikitext, "See"))
    names = (_plain(text).rstrip(",:;") for text in bold)
    return [
        name
        for name in names
        if " " in name and len(name) <= LONGEST_NAME and name[0].isupper()
        if all(word[0].isupper() for word in name.split() if len(word) > 3)
    ]


def _day_trips(wikitext: str) -> list[Activity]:
    """Of the places to go next, those that the page itself calls a day trip or puts close by."""
    entries = re.findall(
        r"^\*.*?\[\[([^]|#:/\n]{2,60})[]|](.*)", _section(wikitext, "Go next"), re.M
    )
    names = dict.fromkeys(_plain(name) for name, rest in entries if re.search(CLOSE_BY, rest, re.I))
    return [Activity(name, True, source="wikivoyage", interests=("day trips",)) for name in names]


def _plain(wikitext: str) -> str:
    text = mwparserfromhell.parse(wikitext).strip_code()
    return one_line(html.unescape(text))


def _key(name: str) -> str:
    return fold(name).removeprefix("the ")


def _activity(sight: Sight) -> Activity:
    name = fold(sight.name)
    if sight.kind in OF_KIND:
        is_a_cafe = re.search(CAFE, f"{name} {sight.heading}")
        interest = "food" if is_a_cafe else OF_KIND[sight.kind]
        return Activity(sight.name, False, source="wikivoyage", interests=(interest,))
    outdoor = _is_outdoor(sight)
    interests: list[Interest] = []
    if re.search(FOR_CHILDREN, name) or re.search(
        OF_CHILDREN, f"{sight.heading} {sight.description}"
    ):
        interests.append("children")
    if not outdoor and re.search(MUSEUM, f"{name} {sight.heading}"):
        interests.append("museums")
    needs = (need for need, words in NEED_WORDS.items() if outdoor and re.search(words, name))
    local = bool(re.search(LOCAL, name))
    return Activity(sight.name, outdoor, local, next(needs, None), "wikivoyage", (*interests,))


def _is_outdoor(sight: Sight) -> bool:
    """By the noun that the name turns on: "Park Street Church", but "Museum of the Park"."""
    head, _, tail = fold(sight.name).partition(" of ")
    indoor, outdoor = INDOOR.split(), OUTDOOR.split()
    clues = [*reversed(head.split()), *f"{tail} {sight.heading} {sight.description}".split()]
    return next((word in outdoor for word in clues if word in indoor or word in outdoor), True)
