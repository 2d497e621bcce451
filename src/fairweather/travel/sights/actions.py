"""The action that answers "what should I see in Kyoto?"."""

from typing import NamedTuple, cast

from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, NotUnderstood
from fairweather.core.replies import Line, Result, Span, capital, line, plain
from fairweather.places.memory import LAST_PLACES
from fairweather.places.place import Place
from fairweather.places.resolve import default_place, resolve, rival_line
from fairweather.travel.manifest import LocatedSights, SightsQuestion
from fairweather.travel.ranking.figures import Figures
from fairweather.travel.ranking.order import rank
from fairweather.travel.ranking.period import read_period
from fairweather.travel.ranking.preferences import IDEAL
from fairweather.travel.ranking.wording import in_figures
from fairweather.travel.sights import gathering
from fairweather.travel.sights.activities import choose
from fairweather.travel.sights.gathering import Things
from fairweather.weather.memory import TEMPERATURES
from fairweather.weather.units import units_of
from fairweather.weather.wording import source_lines

PATIENCE, PATIENCE_AFTER_WEATHER = 7, 3  # seconds for Wikivoyage


class VisitWeather(NamedTuple):
    """The weather that the sights should suit, if a time was given."""

    weather: Figures | None = None
    summary: tuple[Line, ...] = ()
    sources: tuple[Line, ...] = ()
    notes: tuple[str, ...] = ()


def look_up(ctx: Context, args: SightsQuestion) -> LocatedSights:
    if not args.get("place", "").strip():
        return cast(LocatedSights, args | {"place": default_place(ctx).ref})
    resolved = resolve(ctx, args["place"])
    located = cast(LocatedSights, args | {"place": resolved.place.ref})
    # The town's standing in for an island needs no remark: the guide is to the island.
    rivals = rival_line(resolved._replace(place=resolved.place._replace(stands_for="")))
    return located | {"rivals": plain([rivals])} if rivals else located


def sights(ctx: Context, args: LocatedSights) -> Result:
    place = resolve(ctx, args["place"]).place
    count, offset = gathering.how_many(args)
    outlook = _outlook(ctx, place, args["when"]) if args.get("when") else VisitWeather()
    found, notes = _gather(ctx, place, PATIENCE_AFTER_WEATHER if outlook.weather else PATIENCE)
    kind = args.get("kind")
    wanted = [each for each in found.activities if not kind or each.outdoor == (kind == "outdoor")]
    shown = found._replace(activities=choose(wanted, count, offset, outlook.weather))
    if count and not shown.activities:
        notes.append(f"I know of nothing {kind + 's' if kind else 'for that weather'} there.")
    notes += [*outlook.notes, *gathering.shortfall(shown.activities, count)]
    ctx.memory[LAST_PLACES] = [place.ref]
    title = capital(f"{kind or ''} things to do in ".lstrip())
    lines = [
        line(title, Span(place.full_name, "strong")),
        *([line(Span(args["rivals"], "faint"))] if args.get("rivals") else []),
        *outlook.summary,
        *gathering.numbered(ctx, place, shown.activities),
        *gathering.note_lines(notes),
        *gathering.credit_lines(shown),
        *outlook.sources,
    ]
    return Result({"place": place.to_data(), **shown.to_data(), "notes": notes}, lines)


def _gather(ctx: Context, place: Place, seconds: float) -> tuple[Things, list[str]]:
    found = gathering.from_wikivoyage(ctx, place, seconds)
    if found.activities:
        return found, []
    if bundled := gathering.from_bundle(place):
        return bundled, [f"{found.trouble}, so these are from my own list."]
    raise FairweatherError(f"{found.trouble}, and I have no list of my own for {place.full_name}.")


def _outlook(ctx: Context, place: Place, when: str) -> VisitWeather:
    """Sights are worth having even for a day whose weather can't be known."""
    try:
        period = read_period(ctx, when)
        [entry] = rank(ctx, [place], period, IDEAL).entries
    except NotUnderstood:
        raise
    except FairweatherError:
        return VisitWeather(
            notes=(f"I have no forecast for '{when}', so these ignore the weather.",)
        )
    ctx.memory[TEMPERATURES] = [entry.weather.low, entry.weather.high]
    days = capital(period.describe(entry.stay, entry.forecast.today))
    summary = line(f"{days}: {in_figures(entry, period, units_of(ctx))}.")
    return VisitWeather(entry.weather, (summary,), (*source_lines([entry.forecast]),))
