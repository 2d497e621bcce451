"""Headlines, from NewsAPI."""

from typing import Annotated, Any, TypedDict

from fairweather.plugin import (
    Action,
    Context,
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


def _country(text: str) -> str:
    if not (len(text) == 2 and text.isascii() and text.isalpha()):
        raise ValueError("must be a country's two letters, such as us")
    return text.lower().replace("uk", "gb")


URL = Setting("newsapi_url", "Scheme and host for NewsAPI", address, "https://newsapi.org")
KEY = Setting(
    "newsapi_api_key",
    "Your NewsAPI key, for headlines",
    str,
    "",
    secret=True,
    usual_variable="NEWSAPI_API_KEY",
)
COUNTRY = Setting("news_country", "Whose top headlines to show, in two letters", _country, "us")
SIGN_UP = "https://newsapi.org/register"
SHOWN = 5
KEPT_FOR = 1800  # a watch then stays well within the free plan's daily calls
CATEGORIES = {
    **{name: name for name in ("business", "entertainment", "health", "science", "technology")},
    "sport": "sports",
    "sports": "sports",
    "tech": "technology",
}


class Wanted(TypedDict, total=False):
    topic: Annotated[str, "A section such as business or science, or words to search for"]


class Headline(TypedDict):
    title: str
    outlet: str | None
    url: str | None


class Headlines(TypedDict):
    headlines: list[Headline]


def latest(ctx: Context, args: Wanted) -> Result:
    key = required_key(ctx, KEY, "NewsAPI", SIGN_UP)
    topic, country = args.get("topic", "").strip(), ctx.settings.get(COUNTRY)
    path, query = "/v2/top-headlines", {"country": country}
    if category := CATEGORIES.get(topic.lower()):
        query["category"] = category
    elif topic:
        path, query = "/v2/everything", {"q": topic, "language": "en", "sortBy": "publishedAt"}
    headlines = _fetch(ctx, Service("NewsAPI", ctx.settings.get(URL), key), path, query)
    about = f"about '{topic}'" if "q" in query else f"for the news_country '{country}'"
    lines = [each for headline in headlines for each in _describe(headline)]
    if "q" not in query and country != "us":
        about += ". It may have top headlines only for 'us'; 'news about ...' searches everywhere"
    ending = Span("From NewsAPI.org", "faint") if lines else f"NewsAPI has no headlines {about}."
    return Result({"headlines": headlines}, [*lines, line(ending)])


def _fetch(ctx: Context, service: Service, path: str, query: dict[str, str]) -> list[Headline]:
    key = f"headlines:{service.url}:{query}"
    headlines: list[Headline] | None = ctx.cache.get(key)
    if headlines is not None:
        return headlines
    params = {**query, "pageSize": 4 * SHOWN}  # some will be repeats, or withdrawn
    match ctx.http.get_json(service, path, params, headers={"Authorization": service.key}):
        case {"articles": list(articles)}:
            by_title = {each["title"]: each for each in map(_read, articles) if each}
            ctx.cache.put(key, headlines := list(by_title.values())[:SHOWN], KEPT_FOR)
            return headlines
    raise ctx.http.failed(service, "sent a reply with no headlines in it")


def _read(article: Any) -> Headline | None:
    title = _text(article, "title")
    if not title or title == "[Removed]":
        return None
    outlet = _text(article.get("source"), "name")
    title = title.removesuffix(f" - {outlet}")
    return {"title": title, "outlet": outlet, "url": _text(article, "url")}


def _text(holder: Any, name: str) -> str | None:
    value = holder.get(name) if isinstance(holder, dict) else None
    return value.strip() or None if isinstance(value, str) else None


def _describe(headline: Headline) -> list[Line]:
    outlet = f" ({headline['outlet']})" if headline["outlet"] else ""
    link = [line("  ", Span(headline["url"], "faint"))] if headline["url"] else []
    return [line(Span(headline["title"], "strong"), outlet), *link]


ASKING = ("", "show ", "show me ", "tell me ", "give me ", "send me ", "what is ", "what are ")
NEWS = ("news", "the news", "the latest news", "headlines", "the headlines", "the top headlines")

SKILL = Skill(
    "news",
    "Headlines, from NewsAPI",
    (
        Action(
            "news.headlines",
            "List the latest headlines",
            "read",
            f"{__name__}:latest",
            Wanted,
            Headlines,
            ("show me the headlines", "news about the Olympics"),
            phrases=(
                *(asking + news for asking in ASKING for news in NEWS),
                *(f"{asking}the news about {{topic}}" for asking in ASKING[:-1]),
                "what is in the news",
                "news today",
                "today's headlines",
                "latest news",
                "news about {topic}",
                "news on {topic}",
                "any news about {topic}",
                "headlines about {topic}",
                "{topic} headlines",
                "show me {topic} headlines",
                "show me the {topic} headlines",
            ),
        ),
    ),
    (URL, KEY, COUNTRY),
)
