"""The page's addresses. A GET runs on a read-only context; every change is a POST."""

import json
import mimetypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route, Router
from starlette.staticfiles import StaticFiles

from fairweather.agent.replies import failure
from fairweather.core.context import Context, Wiring
from fairweather.core.errors import FairweatherError
from fairweather.core.shapes import check
from fairweather.core.storage.database import storage_errors
from fairweather.interfaces.terminal.requests import crash_reply
from fairweather.interfaces.web.box import Said
from fairweather.interfaces.web.conversation import ORIGIN, Conversation, Exchange
from fairweather.interfaces.web.guards import STATIC
from fairweather.interfaces.web.posts import POSTS
from fairweather.interfaces.web.rendering import render
from fairweather.interfaces.web.views import (
    notices,
    preview,
    settings,
    tasks,
    today,
    travel,
    waiting,
    watches,
    week,
)
from fairweather.interfaces.web.visit import Shown, Visit

LARGEST_BODY = 128 * 1024

View = Callable[[Visit], Shown]

# Pages never use the network. What may have to wait for it is a part, which the page fetches.
PAGES: dict[str, View] = {
    "today": today.page,
    "week": waiting.page,
    "travel": travel.page,
    "watches": watches.page,
    "settings": settings.page,
}
PARTS: dict[str, View] = {
    "now": today.weather_now,
    "warnings": today.warnings,
    "day": today.day,
    "hour": week.one_hour,
    "next": tasks.next_up,
    "filters": tasks.filters,
    "editor": tasks.one_task,
    "mover": tasks.one_task,
    "chart": week.chart,
    "season": travel.season,
    "plan": travel.plan,
    "ranking": travel.ranking,
}

# Python takes types from the Windows registry, where .js may be text/plain, which browsers block.
STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def build_site(wiring: Wiring, base: str) -> Starlette:
    site = Site(Conversation(wiring))
    private: list[BaseRoute] = [
        *(Route("/" + name.removeprefix("today"), site.page(name)) for name in PAGES),
        *(Route(f"/parts/{name}", site.part(name)) for name in PARTS),
        *(Route(f"/do/{name}", site.post(name), methods=["POST"]) for name in POSTS),
        Route("/preview", site.preview, methods=["POST"]),
        Route("/version", site.version),
    ]
    # Only behind the cookie, since it names the secret path.
    missing = HTMLResponse(render("missing.html", home=f"{base}/"), 404)
    for suffix, kind in STATIC_TYPES.items():
        mimetypes.add_type(kind, suffix)
    static = StaticFiles(directory=Path(__file__).with_name("static"))
    return Starlette(
        routes=[Mount(STATIC, static), Mount(base, Router(private, default=missing))],
        max_body_size=LARGEST_BODY,
    )


class Site:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation

    def page(self, name: str) -> Callable[[Request], Response]:
        def respond(request: Request) -> Response:
            frame = {"page": name, "demo": self._conversation.wiring.demo}
            try:
                with self._visit(request) as visit:
                    state = {"version": visit.version(), **notices.banner(visit)}
                    shown = frame | state | PAGES[name](visit)
                    return HTMLResponse(render(f"{name}.html", visit, **shown))
            except FairweatherError as error:
                return HTMLResponse(render("broken.html", error=error, **frame), 500)

        return respond

    def part(self, name: str) -> Callable[[Request], Response]:
        def respond(request: Request) -> Response:
            try:
                with self._visit(request) as visit:
                    return HTMLResponse(render(f"parts/{name}.html", visit, **PARTS[name](visit)))
            except FairweatherError as error:
                is_asked = self._conversation.is_asking(str(error))
                shown = {"error": error, "part": name, "is_asked": is_asked}
                return HTMLResponse(render("parts/problem.html", **shown))

        return respond

    def post(self, name: str) -> Callable[[Request], Any]:
        def act(request: Request, body: bytes) -> Response:
            shape, handler = POSTS[name]
            try:
                with self._visit(request, read_only=False) as visit:
                    before = visit.last_request()
                    exchange = handler(visit, _fields(body, shape))
                    after = visit.last_request()
                    if exchange and after and after > (before or 0):
                        exchange.undoes = after
                    return _answer(exchange)
            except FairweatherError as error:
                return _answer(self._conversation.tell(failure(error)))

        async def respond(request: Request) -> Response:
            return await run_in_threadpool(act, request, await request.body())

        return respond

    async def preview(self, request: Request) -> Response:
        """It changes nothing, but half-typed words don't belong in an address."""

        def respond(body: bytes) -> Response:
            try:
                with self._visit(request) as visit:
                    said = _fields(body, Said)
                    facts = preview.facts(visit, said)
                    runs = preview.marked(said["text"], facts)
            except FairweatherError as error:
                facts, runs = [preview.Fact("", str(error), "doubt")], []
            return HTMLResponse(render("parts/preview.html", facts=facts, runs=runs))

        return await run_in_threadpool(respond, await request.body())

    def version(self, request: Request) -> Response:
        try:
            with self._visit(request) as visit:
                return PlainTextResponse(visit.version())
        except FairweatherError:
            return PlainTextResponse("broken")

    @contextmanager
    def _visit(self, request: Request, *, read_only: bool = True) -> Iterator[Visit]:
        """Whatever goes wrong within comes out as a sentence."""
        wiring = self._conversation.wiring
        try:
            with (
                storage_errors(wiring.folders.database_file),
                Context(wiring, ORIGIN, read_only=read_only) as ctx,
            ):
                yield Visit(ctx, self._conversation, request.query_params)
        except FairweatherError:
            raise
        except Exception as error:
            raise FairweatherError(crash_reply(error).text) from error


def _fields(body: bytes, shape: type) -> Any:
    try:
        fields = json.loads(body)
    except (ValueError, RecursionError) as error:
        raise FairweatherError("That request is not JSON.") from error
    check(shape, fields)
    return fields


def _answer(exchange: Exchange | None) -> Response:
    """A typed request's reply joins the conversation; a button's is shown at once."""
    pressed = exchange and exchange.said is None
    html = render("parts/toast.html", exchange=exchange) if pressed else ""
    return JSONResponse({"failed": bool(exchange and exchange.reply.error), "html": html})
