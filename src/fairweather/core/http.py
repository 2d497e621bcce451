"""Requests to outside services: one deadline, one kind of error, and back-off across processes.

Back-off is for unattended work. A person's request tries each service once, whatever its record,
unless the service itself has asked us to wait.
"""

import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

from fairweather import __version__
from fairweather.core.clock import DAY, HOUR, Clock
from fairweather.core.errors import FairweatherError, ServiceError
from fairweather.core.storage.cache import Cache

if TYPE_CHECKING:
    import ssl

    import httpx2

USER_AGENT = f"Fairweather/{__version__} (personal agent)"
LARGEST_REPLY = 20_000_000
FIRST_REST, LONGEST_REST = 60, HOUR  # seconds; the rest doubles with each failure in a row
BUSY_WAIT = 0.3  # seconds before asking again of a service that wants one request at a time
REASONS = {401: "refused the key", 403: "refused the request", 429: "says its quota is used up"}


class Service(NamedTuple):
    """`name` is what users see. A new address or key starts with a clean record."""

    name: str
    url: str
    key: str = ""
    advice: str = ""  # what may help when it answers 403 or 429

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
    barred_until: float = 0  # by a quota or Retry-After, which hold for a person too


class Http:
    """Threads may share one."""

    def __init__(
        self, cache: Cache, clock: Clock, *, offline: bool = False, unattended: bool = False
    ) -> None:
        self.unattended = unattended
        self._cache = cache
        self._clock = clock
        self._offline = offline
        self._failed_here: set[str] = set()

    @contextmanager
    def withheld(self) -> Iterator[None]:
        """Within it every request fails at once, and no service is blamed."""
        offline, self._offline = self._offline, True
        try:
            yield
        finally:
            self._offline = offline

    def is_resting(self, service: Service) -> bool:
        if not (failing := self.failing(service)):
            return False
        backs_off = self.unattended or service.record_key in self._failed_here
        return self._clock.timestamp() < (failing.retry_at if backs_off else failing.barred_until)

    def check_rested(self, service: Service) -> None:
        """Raise the service's last failure if it is not to be asked now."""
        if self.is_resting(service) and (failing := self.failing(service)):
            raise ServiceError(service.name, failing.reason, failing.http_status)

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
        self.check_rested(service)
        deadline, wait = time.monotonic() + seconds, BUSY_WAIT
        response = self._fetch_in_time(service, path, params, headers, seconds)
        while _is_busy(response) and (left := deadline - time.monotonic() - wait) > 1:
            time.sleep(wait)
            response, wait = self._fetch_in_time(service, path, params, headers, left), wait * 2
        if response.status >= 400:
            raise self._refusal(service, response)
        return response

    def _refusal(self, service: Service, response: Response) -> ServiceError:
        status = response.status
        if _is_busy(response):
            return self.failed(service, "is busy with other requests from this address", status)
        reason = REASONS.get(status, f"failed with HTTP status {status}")
        if status not in REASONS and status < 500:  # this request's fault alone
            return ServiceError(service.name, reason, status)
        if service.advice and status in (403, 429):
            reason += f" ({service.advice})"
        return self.failed(service, reason, status, _asked_wait(response, self._clock.timestamp()))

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
        """Its record under an earlier address or key goes too."""
        for key in self._cache.starting_with(f"failing:{service.name}:"):
            self._cache.delete(key)

    def failed(
        self, service: Service, reason: str, http_status: int | None = None, at_least: float = 0
    ) -> ServiceError:
        """Rest the service, even from people for `at_least` seconds; return the error to raise."""

        def one_more(record: list[Any] | None) -> Failing:
            failures = Failing(*record).failures + 1 if record else 1
            now, rest = self._clock.timestamp(), min(FIRST_REST * 2 ** (failures - 1), LONGEST_REST)
            barred_until = now + min(at_least, DAY) if at_least else 0
            retry_at = max(now + rest, barred_until)
            return Failing(service.name, reason, http_status, failures, retry_at, barred_until)

        self._failed_here.add(service.record_key)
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
        with proxy_errors():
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

        try:
            client = self._client
        except FairweatherError as error:  # no fault of the service's, so it is not rested
            raise ServiceError(service.name, f"was not asked ({str(error).rstrip('.')})") from None
        outcome: SimpleQueue[Response | str] = SimpleQueue()

        def fetch() -> None:
            try:
                with client.stream(
                    "GET", service.url + path, params=params, headers=headers, timeout=seconds
                ) as reply:
                    outcome.put(_read(reply))
            except httpx2.TimeoutException:
                outcome.put("did not answer in time")
            except Exception:  # a SOCKS proxy has errors of its own; any text may hold the key
                outcome.put(f"could not be reached{_by_proxy()}")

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

    try:
        return httpx2.create_ssl_context()
    except OSError:
        if not (path := os.environ.get("SSL_CERT_FILE")):
            raise
        raise FairweatherError(
            f"SSL_CERT_FILE names {path}, where I can read no certificates: correct or unset it."
        ) from None


@contextmanager
def proxy_errors() -> Iterator[None]:
    """Around the making of a client. The library's own message shows the proxy's password."""
    import httpx2

    try:
        yield
    except (ValueError, httpx2.InvalidURL):
        if not (names := _proxy_variables()):
            raise
        raise FairweatherError(
            f"I can't use the proxy in {names}:"
            " its address must start with http://, https://, socks5:// or socks5h://."
        ) from None


def _proxy_variables() -> str:
    known = ("all_proxy", "https_proxy", "http_proxy")
    return " or ".join(
        name for name in sorted(os.environ) if name.lower() in known and os.environ[name]
    )


def _by_proxy() -> str:
    return f" (a proxy is set in {names})" if (names := _proxy_variables()) else ""


def _is_busy(response: Response) -> bool:
    """Open-Meteo answers 429 to requests that overlap, which has nothing to do with its quota."""
    return response.status == 429 and b"concurrent requests" in response.body


def _asked_wait(response: Response, now: float) -> float:
    """Seconds for which the service wants no request, by Retry-After or by its quota."""
    from email.utils import parsedate_to_datetime

    if (asked := response.headers.get("retry-after", "")).isdecimal():
        return float(asked)
    with suppress(ValueError, OverflowError):
        return max(parsedate_to_datetime(asked).timestamp() - now, 0)
    if response.status != 429:
        return 0
    # Open-Meteo names the counter, which resets on the clock. A day's may be another network's.
    return (
        HOUR - now % HOUR if b"Hourly" in response.body or b"Daily" in response.body else FIRST_REST
    )


def _read(reply: "httpx2.Response") -> Response | str:
    body = bytearray()
    for chunk in reply.iter_bytes():
        body += chunk
        if len(body) > LARGEST_REPLY:
            return "sent a reply that was too large"
    return Response(reply.status_code, reply.headers, bytes(body))
