"""Errors that the user should read. Each owns its sentence and its exit status."""


class FairweatherError(Exception):
    """A request failed, for a reason that the message names."""

    status = 1


class NotUnderstood(FairweatherError):
    """The words could not be read."""

    status = 2


class StorageError(FairweatherError):
    """The database or a settings file could not be read or written."""


class DamagedDatabase(StorageError):
    """The database can't be trusted, and a backup is the remedy."""


class ServiceError(FairweatherError):
    """An outside service failed. The message never holds an address or a key."""

    def __init__(self, service: str, reason: str, http_status: int | None = None) -> None:
        super().__init__(f"{service} {reason}.")
        self.service = service
        self.reason = reason
        self.http_status = http_status
