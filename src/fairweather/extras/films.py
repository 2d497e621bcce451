"""Films, from OMDb."""

import re
from typing import Annotated, Any, NotRequired, TypedDict

from fairweather.plugin import (
    Action,
    Context,
    FairweatherError,
    Line,
    Result,
    Service,
    Setting,
    Skill,
    Span,
    address,
    line,
    required_key,
)

URL = Setting("omdb_url", "Scheme and host for OMDb", address, "https://www.omdbapi.com")
KEY = Setting(
    "omdb_api_key", "Your OMDb key, for films", str, "", secret=True, usual_variable="OMDB_API_KEY"
)
SIGN_UP = "https://www.omdbapi.com/apikey.aspx"
KEPT_FOR = 86400


class Wanted(TypedDict):
    title: Annotated[str, "The film's name"]
    year: NotRequired[Annotated[str, "The year of release, to tell remakes apart"]]


class Film(TypedDict):
    title: str
    year: str | None
    runtime: str | None
    genre: str | None
    director: str | None
    actors: str | None
    plot: str | None
    rating: Annotated[float | None, "On IMDb, out of 10"]


def find(ctx: Context, args: Wanted) -> Result:
    service = Service("OMDb", ctx.settings.get(URL), required_key(ctx, KEY, "OMDb", SIGN_UP))
    for query in _queries(args):
        if film := _fetch(ctx, service, query):
            return Result(film, _describe(film))
    raise FairweatherError(f"OMDb has no film called '{args['title']}'.")


def _queries(args: Wanted) -> list[dict[str, str]]:
    """A closing year may be part of the title, as in "Blade Runner 2049", so that goes first."""
    title = args["title"].strip()
    if not title:
        raise FairweatherError("Name the film, as in 'look up the film Casablanca'.")
    if year := args.get("year"):
        return [{"t": title, "y": year}]
    dated = re.fullmatch(r"(.+?) (\(|from )?((?:18|19|20)\d\d)\)?", title)
    if not dated:
        return [{"t": title}]
    by_year = {"t": dated[1], "y": dated[3]}
    return [by_year, {"t": title}] if dated[2] else [{"t": title}, by_year]


def _fetch(ctx: Context, service: Service, query: dict[str, str]) -> Film | None:
    key = f"films:{service.url}:{query}".lower()
    film: Film | None = ctx.cache.get(key)
    if film:
        return film
    match ctx.http.get_json(service, "/", {**query, "apikey": service.key}):
        case {"Title": str()} as found:
            ctx.cache.put(key, film := _read(found), KEPT_FOR)
            return film
        case {"Response": "False", "Error": str(error)} if "not found" in error.lower():
            return None
    raise FairweatherError("OMDb sent a reply with no film in it.")


def _read(found: dict[str, Any]) -> Film:
    def field(name: str) -> str | None:
        value = found.get(name)
        return value if isinstance(value, str) and value not in ("", "N/A") else None

    rating = field("imdbRating") or ""
    return {
        "title": found["Title"],
        "year": field("Year"),
        "runtime": field("Runtime"),
        "genre": field("Genre"),
        "director": field("Director"),
        "actors": field("Actors"),
        "plot": field("Plot"),
        "rating": float(rating) if re.fullmatch(r"\d\d?(\.\d+)?", rating) else None,
    }


def _describe(film: Film) -> list[Line]:
    facts = [film["genre"], film["runtime"], film["rating"] and f"{film['rating']:g}/10 on IMDb"]
    details = [
        " · ".join(str(fact) for fact in facts if fact),
        film["director"] and f"Directed by {film['director']}",
        film["actors"] and f"With {film['actors']}",
        film["plot"],
    ]
    return [
        line(Span(film["title"], "strong"), f" ({film['year']})" if film["year"] else ""),
        *(line(detail) for detail in details if detail),
        line(Span("From OMDb (omdbapi.com)", "faint")),
    ]


SKILL = Skill(
    "films",
    "Facts about a film, from OMDb",
    (
        Action(
            "films.find",
            "Look up a film's year, director, cast, plot and rating",
            "read",
            f"{__name__}:find",
            Wanted,
            Film,
            ("look up the film Casablanca", "who directed Alien"),
            phrases=(
                *(
                    phrase.replace("film", film)
                    for film in ("film", "movie")
                    for phrase in (
                        "look up the film {title}",
                        "look up film {title}",
                        "tell me about the film {title}",
                        "what is the film {title} about",
                        "who is in the film {title}",
                        "who directed the film {title}",
                        "how good is the film {title}",
                        "is {title} a good film",
                        "film info {title}",
                    )
                ),
                "who directed {title}",
                "who starred in {title}",
            ),
        ),
    ),
    (URL, KEY),
)
