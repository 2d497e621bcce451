"""Jokes, from icanhazdadjoke."""

from typing import TypedDict

from fairweather.plugin import (
    Action,
    Context,
    Nothing,
    Result,
    Service,
    Setting,
    Skill,
    Span,
    address,
    line,
)

URL = Setting("jokes_url", "Scheme and host for jokes", address, "https://icanhazdadjoke.com")


class Joke(TypedDict):
    joke: str


def tell(ctx: Context, args: Nothing) -> Result:
    service = Service("icanhazdadjoke", ctx.settings.get(URL))
    match ctx.http.get_json(service, "/", headers={"Accept": "application/json"}):
        case {"joke": str(joke)} if joke.strip():
            credit = line(Span("From icanhazdadjoke.com", "faint"))
            return Result({"joke": joke}, [*map(line, filter(None, joke.splitlines())), credit])
    raise ctx.http.failed(service, "sent a reply with no joke in it")


SKILL = Skill(
    "jokes",
    "A joke, from icanhazdadjoke",
    (
        Action(
            "jokes.tell",
            "Tell a joke",
            "read",
            f"{__name__}:tell",
            result=Joke,
            examples=("tell me a joke",),
            phrases=(
                *(
                    f"{asking} {joke}".strip()
                    for asking in ("", "tell", "tell me", "give me", "send me", "do you know")
                    for joke in ("a joke", "a dad joke", "another joke", "a good joke")
                ),
                "joke",
                "make me laugh",
                "say something funny",
                "tell me something funny",
                "do you know any jokes",
            ),
        ),
    ),
    (URL,),
)
