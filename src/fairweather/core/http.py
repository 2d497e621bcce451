"""Requests to outside services: one deadline, one kind of error, and back-off across processes."""

import json
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from fairweather import __version__
from fairweather.core.cache import Cache
from fairweather.core.clock import DAY, HOUR, Clock
from fairweather.core.errors import ServiceError

if TYPE_CHECKING:
    import ssl

    import httpx2

USER_AGENT = f"Fairweather/{__version__} (personal agent)"
LARGEST_REPLY = 20_000_000
FIRST_REST, LONGEST_REST = 60, HOUR  # seconds; the rest doubles with each failure in a row
REASONS = {401: "refused the key", 403: "refused the request", 429: "says its quota is used up"}


class Service(NamedTuple):
    """`name` is what users see. A new address or key starts with a clean record."""

    name: str
    url: str
    key: str = ""

    @property
    def record_key(self) -> str:
        return f"failing:{self.name}:{crc32((self.url + self.key).encode())}"


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]  # names match in any letter case
    body: bytes


class Failing(NamedTuple):
    """A service's run of failures, and when it may be tried again."""

    service: str
    reason: str
    http_status: int | None
    failures: int
    retry_at: float


class Http:
    """Threads may share one."""

    def __init__(self, cache: Cache, clock: Clock, *, offline: bool = False) -> None:
        self._cache = cache
        self._clock = clock
        self._offline = offline

    def get(
        self,
        service: Service,
        path: str,
        params: Mapping[str, Any] | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        seconds: float = 4,
    ) -> Response:
        """A reply below 400, within `seconds` in all, or a ServiceError.

        The caller reads the body with `json_of` or reports on it with `succeeded` or `failed`.
        """
        if self._offline:
            raise ServiceError(service.name, "is not called in the demo")
        if (failing := self.failing(service)) and failing.retry_at > self._clock.timestamp():
            raise ServiceError(service.name, failing.reason, failing.http_status)
        response = self._fetch_in_time(service, path, params, headers, seconds)
        if response.status < 400:
            return response
        reason = REASONS.get(response.status, f"failed with HTTP status {response.status}")
        if response.status in REASONS or response.status >= 500:
            asked = response.headers.get("retry-after", "")
            raise self.failed(
                service, reason, response.status, int(asked) if asked.isdecimal() else 0
            )
        raise ServiceError(service.name, reason, response.status)  # this request's fault alone

    def get_json(
        self,
        service: Service,
        path: str,
        params: Mapping[str, Any] | None = None,
        *,
        headers: Mapping[str, str] | None = None,
        seconds: float = 4,
    ) -> Any:
        body = self.json_of(
            service, self.get(service, path, params, headers=headers, seconds=seconds)
        )
        self.succeeded(service)
        return body

    def json_of(self, service: Service, response: Response) -> Any:
        try:
            return json.loads(response.body)
        except (ValueError, RecursionError):
            raise self.failed(service, "sent a reply that could not be read") from None

    def succeeded(self, service: Service) -> None:
        if self.failing(service):
            self._cache.delete(service.record_key)

    def failed(
        self, service: Service, reason: str, http_status: int | None = None, at_least: float = 0
    ) -> ServiceError:
        """Rest the service, and return the error to raise."""

        def one_more(record: list[Any] | None) -> Failing:
            failures = Failing(*record).failures + 1 if record else 1
            rest = max(min(FIRST_REST * 2 ** (failures - 1), LONGEST_REST), min(at_least, DAY))
            retry_at = self._clock.timestamp() + rest
            return Failing(service.name, reason, http_status, failures, retry_at)

        self._cache.change(service.record_key, one_more, DAY)
        return ServiceError(service.name, reason, http_status)

    def failing(self, service: Service) -> Failing | None:
        record = self._cache.get(service.record_key)
        return Failing(*record) if record else None

    def all_failing(self) -> list[Failing]:
        return [Failing(*record) for record in self._cache.starting_with("failing:").values()]

    def close(self) -> None:
        if client := self.__dict__.pop("_client", None):
            client.close()

    @cached_property
    def _client(self) -> "httpx2.Client":
        import logging

        import httpx2

        # At INFO the library logs each address, and some services take their key in it.
        logging.getLogger("httpx2").setLevel(logging.WARNING)
        return httpx2.Client(
            headers={"User-Agent": USER_AGENT}, follow_redirects=True, verify=tls_context()
        )

    def _fetch_in_time(
        self,
        service: Service,
        path: str,
        params: Mapping[str, Any] | None,
        headers: Mapping[str, str] | None,
        seconds: float,
    ) -> Response:
        """Fetch on a thread: the client's timeouts cover neither name lookup nor a slow drip."""
        from queue import Empty, SimpleQueue
        from threading import Thread

        import httpx2

        client = self._client
        outcome: SimpleQueue[Response | str] = SimpleQueue()

        def fetch() -> None:
            try:
                with client.stream(
                    "GET", service.url + path, params=params, headers=headers, timeout=seconds
                ) as reply:
                    outcome.put(_read(reply))
            except httpx2.TimeoutException:
                outcome.put("did not answer in time")
            except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError):
                outcome.put("could not be reached")  # the error's own text may hold the key

        Thread(target=fetch, daemon=True).start()
        try:
            response = outcome.get(timeout=max(seconds, 0))
        except Empty:
            response = "did not answer in time"
        if isinstance(response, str):
            raise self.failed(service, response)
        return response


@cache
def tls_context() -> "ssl.SSLContext":
    """One for the process, since reading the certificates takes 30 ms."""
    import httpx2

    return httpx2.create_ssl_context()


def _read(reply: "httpx2.Response") -> Response | str:
    body = bytearray()
    for chunk in reply.iter_bytes():
        body += chunk
        if len(body) > LARGEST_REPLY:
            return "sent a reply that was too large"
    return Response(reply.status_code, reply.headers, bytes(body))
