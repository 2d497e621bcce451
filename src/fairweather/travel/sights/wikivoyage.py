"""Finds a place's guide on Wikivoyage, in one request for most towns and three at most."""

from collections.abc import Sequence
from time import monotonic
from typing import Any, NamedTuple
from urllib.parse import quote

from fairweather.core.clock import DAY
from fairweather.core.context import Context
from fairweather.core.errors import ServiceError
from fairweather.core.http import Service
from fairweather.core.replies import printable
from fairweather.places.place import Place, country_name
from fairweather.places.spelling import fold
from fairweather.travel.manifest import WIKIVOYAGE_URL, Credit
from fairweather.travel.sights.activities import Activity
from fairweather.weather.providers.catalog import contact_headers, service_with_contact

NAME, LICENCE = "Wikivoyage", "CC BY-SA 4.0"
KEEP_FOUND, KEEP_ABSENT, KEEP_PART = 7 * DAY, DAY, 600  # seconds
MOST_DISTRICTS = 8
# How far a page's own position may be from the place, for it to be about that place.
TOWN_KM, AREA_KM, NEIGHBOUR_KM = 30, 2500, 5
# A shorter wait would count against the service, which is then rested.
SHORTEST_WAIT = 1.0
CONTENT = {"action": "query", "format": "json", "formatversion": 2, "redirects": 1} | {
    "prop": "revisions|pageprops",
    "rvprop": "content",
    "rvslots": "main",
}


class Guide(NamedTuple):
    title: str
    activities: list[Activity]


class Page(NamedTuple):
    title: str
    text: str


def guide_to(ctx: Context, place: Place, seconds: float) -> Guide | None:
    """None if there is no page about the place. Raises ServiceError if that can't be told."""
    url = ctx.settings.get(WIKIVOYAGE_URL)
    key = f"guide:{url}:{place.ref}"
    if (stored := ctx.cache.get(key)) is not None:
        kept = (Activity._make((*each[:-1], tuple(each[-1]))) for each in stored and stored[1])
        return Guide(stored[0], list(kept)) if stored else None
    wiki = _Wiki(ctx, service_with_contact(ctx, NAME, url), monotonic() + seconds)
    try:
        guide, keep = _read_guide(wiki, place)
    except (KeyError, IndexError, TypeError, AttributeError):
        raise ctx.http.failed(wiki.service, "sent a reply that could not be read") from None
    except ServiceError as error:
        if error.http_status == 404 and not ctx.http.is_resting(wiki.service):
            ctx.http.failed(wiki.service, error.reason, 404)  # a missing page is never a 404
        raise
    ctx.cache.put(key, guide or [], keep)
    return guide


def credit_for(ctx: Context, guide: Guide) -> Credit:
    path = quote(guide.title.replace(" ", "_"), safe="/(),")
    url = f"{ctx.settings.get(WIKIVOYAGE_URL)}/wiki/{path}"
    return {"title": printable(guide.title), "url": url, "licence": LICENCE}


class _Wiki(NamedTuple):
    ctx: Context
    service: Service
    deadline: float

    def pages(self, titles: Sequence[str]) -> list[Page]:
        return self._pages_in(self._query(titles), titles)

    def around(self, place: Place, titles: Sequence[str]) -> tuple[list[Page], dict[str, float]]:
        """The pages, and the titles near the place with their distances in km, nearest first.

        They share a request, as a caller with no contact may make only ten a minute.
        """
        point = f"{place.latitude}|{place.longitude}"
        found = self._query(titles, list="geosearch", gscoord=point, gsradius=10_000, gslimit=20)
        near = {each["title"]: each["dist"] / 1000 for each in found.get("geosearch", ())}
        return self._pages_in(found, titles), near

    def _pages_in(self, found: Any, titles: Sequence[str]) -> list[Page]:
        """Those that exist, in the order asked for, which is not the order of the reply."""
        texts = {
            page["title"]: page["revisions"][0]["slots"]["main"].get("content", "")
            for page in found["pages"]
            if "revisions" in page and "disambiguation" not in page.get("pageprops", ())
        }
        for step in ("normalized", "redirects"):
            renamed = {each["from"]: each["to"] for each in found.get(step, ())}
            titles = [renamed.get(title, title) for title in titles]
        return [Page(title, texts[title]) for title in dict.fromkeys(titles) if title in texts]

    def _query(self, titles: Sequence[str], **more: str | int) -> Any:
        if (seconds := self.deadline - monotonic()) < SHORTEST_WAIT:
            raise ServiceError(NAME, "did not answer in time")
        return self.ctx.http.get_json(
            self.service,
            "/w/api.php",
            {**CONTENT, "titles": "|".join(titles), **more},
            headers=contact_headers(self.ctx),
            seconds=seconds,
        )["query"]


def _read_guide(wiki: _Wiki, place: Place) -> tuple[Guide | None, float]:
    """The guide, and how long to keep it."""
    pages, near = wiki.around(place, _likely_titles(place))
    page = _by_name(place, pages) or _by_position(wiki, place, pages, near)
    if page is None:
        return None, KEEP_ABSENT
    from fairweather.travel.sights.listings import activities_in, districts

    titles = districts(page.title, page.text)[:MOST_DISTRICTS]
    try:
        texts, keep = [each.text for each in wiki.pages(titles)] if titles else [], KEEP_FOUND
    except ServiceError:  # the city's own page still names its main sights
        texts, keep = [], KEEP_PART
    return Guide(page.title, activities_in(page.text, texts)), keep


def _likely_titles(place: Place) -> list[str]:
    name, area = place.name, place.stands_for.removeprefix("the ")
    ways = filter(None, (place.region, country_name(place.country), "city"))
    titles = [area, *(f"{name} ({way})" for way in ways), name, f"{name} City"]
    return [title.replace("|", " ") for title in dict.fromkeys(titles) if title]


def _by_name(place: Place, pages: list[Page]) -> Page | None:
    """A title alone proves nothing, as "Portland" shows, so the page must be in the right spot."""
    name, area = place.name, place.stands_for.removeprefix("the ")
    from fairweather.travel.sights.listings import position

    for page in pages:
        if point := position(page.text):
            if place.km_to(*point) <= (AREA_KM if page.title == area != name else TOWN_KM):
                return page
        elif page.title == f"{name} ({place.region})":
            return page
    return None


def _by_position(
    wiki: _Wiki, place: Place, pages: list[Page], near: dict[str, float]
) -> Page | None:
    """A nearby page of a like name, or else the very nearest."""
    alike = [title for title in near if fold(place.name) in fold(title.partition("/")[0])]
    titles = [title.partition("/")[0] for title in alike]
    titles += [title for title, km in near.items() if km <= NEIGHBOUR_KM]
    if not titles:
        return None
    at_hand = [page for page in pages if page.title == titles[0]]
    return next(iter(at_hand or wiki.pages(titles[:1])), None)
