"""The parts of the JSON backup that are not tasks: views, watches, lessons, trips and settings."""

from collections.abc import Callable
from typing import Any

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.settings import PLACE, Setting
from fairweather.core.shapes import check
from fairweather.formats import values
from fairweather.formats.drafts import Source, quoted
from fairweather.personal.preferences import save
from fairweather.places.place import Place
from fairweather.places.resolve import known_place
from fairweather.planner.availability import one_offs
from fairweather.tasks.finding import saved_views
from fairweather.tasks.finding.filters import compile_filter
from fairweather.tasks.manifest import NewView
from fairweather.watches.backup import from_backup, to_backup

NOUNS = {
    "watches": ("watch", "watches"),
    "learned": ("thing learned", "things learned"),
    "views": ("view", "views"),
    "trips": ("trip", "trips"),
    "one_offs": ("busy or free time", "busy or free times"),
    "settings": ("setting", "settings"),
}
_TRIPS = "SELECT place, first_day, last_day FROM trips WHERE removed_at IS NULL"


def sections(ctx: Context) -> dict[str, Any]:
    stored = {name: ctx.settings.stored(name) for name in _personal_settings(ctx)}
    return {
        "watches": to_backup(ctx),
        "learned": [
            {"kind": each.kind, "words": each.key, "value": each.value}
            for each in ctx.learned.all()
        ],
        "views": [
            {"name": name, "listing": listing}
            for name, listing in saved_views.every_view(ctx).items()
        ],
        "trips": [dict(row) for row in ctx.db.execute(f"{_TRIPS} ORDER BY id")],
        "one_offs": one_offs.to_backup(ctx),
        "settings": {name: text for name, text in stored.items() if text},
    }


def _personal_settings(ctx: Context) -> dict[str, Setting[Any]]:
    """Never keys or addresses: a file from elsewhere must not redirect anything."""
    return {
        each.name: each for each in ctx.registry.settings() if each.personal and not each.secret
    }


def restore(ctx: Context, source: Source, dry_run: bool) -> dict[str, int]:
    """Add what is missing here, within the caller's transaction, and count it by section."""
    home = _home_in(ctx, source)
    adders: dict[str, Callable[[Any], int]] = {
        "watches": lambda row: from_backup(ctx, [row], home),
        "learned": lambda row: _add_lesson(ctx, row),
        "views": lambda row: _add_view(ctx, row),
        "trips": lambda row: _add_trip(ctx, row),
        "one_offs": lambda row: one_offs.from_backup(ctx, row),
        "settings": lambda row: _add_setting(ctx, *row, dry_run=dry_run),  # last: it writes a file
    }
    added = dict.fromkeys(adders, 0)
    for name in source.sections.keys() - adders.keys():
        source.skip(0, f"{quoted(name)} is not a part of a backup")
    for name, add in adders.items():
        rows = source.sections.get(name)
        if rows and type(rows) is not (dict if name == "settings" else list):
            source.skip(0, f"'{name}' is not as an export writes it")
            continue
        for row in rows.items() if isinstance(rows, dict) else rows or ():
            try:
                added[name] += add(row)
            except (FairweatherError, ValueError) as error:
                source.skip(0, f"the {NOUNS[name][0]} {quoted(row)}: {error}")
    return added


def _home_in(ctx: Context, source: Source) -> Place | None:
    settings = source.sections.get("settings")
    words = settings.get(PLACE.name) if isinstance(settings, dict) else None
    return known_place(ctx, words) if isinstance(words, str) else None


def _is_place(value: Any) -> bool:
    return isinstance(value, str) and bool(Place.from_ref(value))


def _is_call(value: Any) -> bool:
    return isinstance(value, list) and [*map(type, value)] == [str, dict]


def _add_lesson(ctx: Context, row: Any) -> bool:
    if not values.fits({"kind": str, "words": str}, row) or not row.get("words"):
        raise ValueError("it has no words")
    kind, words, value = row.get("kind"), values.one_line(row["words"]), row.get("value")
    is_limit = type(value) in (int, float) and abs(value) < 100 and words in ("warmest", "coldest")
    is_phrase = isinstance(value, list) and value and all(map(_is_call, value))
    if not {"place": _is_place(value), "comfort": is_limit, "phrase": is_phrase}.get(kind):
        raise ValueError("its meaning can't be read")
    if is_new := ctx.learned.get(kind, words) is None:
        ctx.learned.put(kind, words, value)
    return is_new


def _add_view(ctx: Context, row: Any) -> bool:
    check(NewView, row)
    if not (name := values.one_line(row["name"])) or "listing" not in row:
        raise ValueError("it needs a name and a listing")
    if is_new := saved_views.find(ctx, name) is None:
        compile_filter(ctx, row["listing"].get("where", {}))  # refuses what could never be shown
        saved_views.save(ctx, name, row["listing"])
    return is_new


def _add_trip(ctx: Context, row: Any) -> bool:
    if not isinstance(row, dict) or not _is_place(row.get("place")):
        raise ValueError("its place can't be read")
    days = {end: str(values.iso_moment(row.get(end)))[:10] for end in ("first_day", "last_day")}
    if days["last_day"] < days["first_day"]:
        raise ValueError("it ends before it starts")
    trip = {"place": row["place"], **days}
    query = f"{_TRIPS} AND place = :place AND first_day = :first_day AND last_day = :last_day"
    if is_new := not ctx.db.execute(query, trip).fetchone():
        ctx.journal.insert("trips", trip)
    return is_new


def _add_setting(ctx: Context, name: str, text: Any, *, dry_run: bool) -> bool:
    if not (setting := _personal_settings(ctx).get(name)):
        raise ValueError("it is not one that a backup may set")
    setting.read(values.text(text))
    if (is_new := bool(text) and not ctx.settings.stored(name)) and not dry_run:
        save(ctx, setting, text)
    return is_new
