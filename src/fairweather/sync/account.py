"""Who we are on the server. The password is in the environment or the system keyring."""

from urllib.parse import urlsplit

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.sync.manifest import LIST, URL, USER

PASSWORD_VARIABLE = "FAIRWEATHER_CALDAV_PASSWORD"
NOT_SET_UP = (
    "Sync is not set up. Run `fairweather sync --login`, which asks for the address of a CalDAV"
    " server (such as Nextcloud or Radicale), your user name and your password. Or set caldav_url"
    f" and caldav_user with `fairweather config`, and the password in {PASSWORD_VARIABLE}."
)


class Account:
    """Not a NamedTuple, whose repr would show the password."""

    def __init__(self, url: str, user: str, password: str, list_name: str) -> None:
        self.url = url
        self.user = user
        self.password = password
        self.list_name = list_name

    @property
    def choice(self) -> str:
        """All that decides which list is synced."""
        return "\n".join((self.url, self.user, self.list_name))


def account_of(ctx: Context) -> Account:
    if not (url := ctx.settings.get(URL)):
        raise FairweatherError(NOT_SET_UP)
    user, password = ctx.settings.get(USER), ctx.settings.environ.get(PASSWORD_VARIABLE, "")
    if user and not password:
        password = _stored_password(url, user)
    return Account(url, user, password, ctx.settings.get(LIST))


def _entry(url: str) -> str:
    """A password is kept under its host, so a new address never receives the old one's."""
    return f"Fairweather CalDAV {urlsplit(url).netloc.lower()}"


def _read_keyring(url: str, user: str) -> str | None:
    import keyring

    try:
        return keyring.get_password(_entry(url), user)
    except Exception:  # each backend has errors of its own, for absent, locked and refused
        return None


def _stored_password(url: str, user: str) -> str:
    if password := _read_keyring(url, user):
        return password
    raise FairweatherError(
        f"I have no password for {user} at {urlsplit(url).netloc}: the system keyring is locked,"
        f" missing or does not hold it. Run `fairweather sync --login`, or set {PASSWORD_VARIABLE}."
    )


def keep_password(account: Account) -> bool:
    """False where no keyring takes it. Some drop it without a word, so it is read back."""
    import keyring

    try:
        keyring.set_password(_entry(account.url), account.user, account.password)
    except Exception:
        return False
    return _read_keyring(account.url, account.user) == account.password


def forget_password(url: str, user: str) -> None:
    import keyring
    from keyring.errors import KeyringError

    if _read_keyring(url, user):
        try:
            keyring.delete_password(_entry(url), user)
        except KeyringError as error:
            raise FairweatherError("The system keyring would not remove the password.") from error
