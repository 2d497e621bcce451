"""Listings kept by name. Their dates stay words, so "this week" is always this week."""

import json
from typing import cast

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.replies import listed
from fairweather.core.storage.learned import lesson_key
from fairweather.tasks.finding import short_forms
from fairweather.tasks.manifest import Listing

KEPT = ("sort", "reverse", "limit", "group_by", "count", "all")  # beside the filter


def every_view(ctx: Context) -> dict[str, Listing]:
    rows = ctx.db.execute("SELECT name, listing FROM views WHERE removed_at IS NULL ORDER BY key")
    return {name: json.loads(listing) for name, listing in rows}


def find(ctx: Context, name: str) -> Listing | None:
    query = "SELECT listing FROM views WHERE key = ? AND removed_at IS NULL"
    row = ctx.db.execute(query, (lesson_key(name),)).fetchone()
    return cast(Listing, json.loads(row[0])) if row else None


def named(ctx: Context, name: str) -> Listing:
    if (listing := find(ctx, name)) is None:
        names = [f"'{each}'" for each in every_view(ctx)]
        others = f" You have {listed(names)}." if names else ""
        raise FairweatherError(f"There is no view called '{name}'.{others}")
    return listing


def expanded(ctx: Context, args: Listing) -> Listing:
    """With the view that it names spelled out. Its own terms narrow that view."""
    if "saved" not in args:
        return args
    saved = named(ctx, args["saved"])
    both = saved | args | {"where": short_forms.both(saved.get("where", {}), args.get("where", {}))}
    return cast(Listing, {name: value for name, value in both.items() if name != "saved"})


def save(ctx: Context, name: str, args: Listing) -> None:
    args, key = expanded(ctx, args), lesson_key(name)
    listing = {each: value for each, value in args.items() if each in KEPT}
    row = {
        "name": name,
        "listing": json.dumps(listing | {"where": short_forms.of_listing(ctx, args)}),
    }
    if known := _id(ctx, name):
        ctx.journal.update("views", known, row | {"removed_at": None})
    else:
        ctx.journal.insert("views", row | {"key": key})


def remove(ctx: Context, name: str) -> None:
    ctx.journal.remove("views", _id(ctx, name))


def _id(ctx: Context, name: str) -> int:
    rows = ctx.db.execute("SELECT id FROM views WHERE key = ?", (lesson_key(name),))
    return next((number for (number,) in rows), 0)
