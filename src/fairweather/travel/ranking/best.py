"""The action that answers "where is the best weather in Europe?"."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from fairweather.core.context import Context
from fairweather.core.replies import Line, Result, Span, capital, counted, line, listed
from fairweather.places.memory import LAST_PLACES
from fairweather.places.place import Place
from fairweather.travel.advice import Advice, Pick
from fairweather.travel.destinations.scope import Group, cities_in, groups_for
from fairweather.travel.manifest import LocatedBest
from fairweather.travel.memory import SUGGESTIONS
from fairweather.travel.ranking import wording
from fairweather.travel.ranking.order import RankedCity, Ranking, rank
from fairweather.travel.ranking.period import JudgedHours, read_period
from fairweather.travel.ranking.preferences import Preference, read_preference
from fairweather.travel.ranking.scoring import label
from fairweather.travel.sights import gathering
from fairweather.travel.sights.activities import choose, outlook
from fairweather.travel.sights.gathering import Things
from fairweather.weather.memory import TEMPERATURES
from fairweather.weather.units import Units, units_of
from fairweather.weather.wording import short_day, source_lines

ROWS = 5  # also how many cities a model may choose among
MODEL_LEEWAY = 25  # points below the best
WIKIVOYAGE_PATIENCE = 3  # seconds, on top of the wait for the weather
MOST_NAMED = 3


class Comparison(NamedTuple):
    groups: list[Group]
    period: JudgedHours
    preference: Preference
    wishes: str
    how_many: int
    offset: int


class Findings(NamedTuple):
    """Everything that the reply says."""

    request: Comparison
    ranking: Ranking
    pick: Pick | None
    destination: RankedCity
    things: Things
    notes: list[str]

    @property
    def winner(self) -> RankedCity:
        return self.ranking.entries[0]

    @property
    def is_poor(self) -> bool:
        return label(self.winner.score.value) == "poor"

    @property
    def period(self) -> str:
        return self.request.period.describe(self.winner.stay, self.winner.forecast.today)

    @property
    def region_bests(self) -> list[tuple[str, RankedCity]]:
        groups = self.request.groups
        return [
            (group.name, entry)
            for group in groups
            if group.is_area and len(groups) > 1
            if (entry := next((e for e in self.ranking.entries if e.place in group.places), None))
        ]

    @property
    def reason(self) -> str:
        return wording.reason(self.ranking.entries, self.request.period, self.request.preference)


def best(ctx: Context, args: LocatedBest) -> Result:
    units = units_of(ctx)
    preference = read_preference(ctx, args.get("prefer", ""), units)
    request = Comparison(
        groups_for(args, seaside=preference.seaside),
        read_period(ctx, args.get("when")),
        preference,
        args.get("wishes", "").strip(),
        *gathering.how_many(args),
    )
    verdict = _decide(ctx, request)
    if by_model := list(args.get("listed", ())):
        verdict.notes.insert(0, f"Your model listed the cities of {listed(by_model)}.")
    if (failure := args.get("model_failure")) and ctx.origin != "runner":
        verdict.notes.insert(0, f"{failure} The cities are from my own list.")
    chosen, others = verdict.destination, verdict.ranking.entries[:ROWS]
    ctx.memory[LAST_PLACES] = list(dict.fromkeys(entry.place.ref for entry in (chosen, *others)))
    ctx.memory[TEMPERATURES] = [chosen.weather.low, chosen.weather.high]
    return Result(_data(verdict), list(_lines(ctx, verdict, units)))


def _decide(ctx: Context, request: Comparison) -> Findings:
    ranking = rank(ctx, cities_in(request.groups), request.period, request.preference)
    advice = Advice(ctx)
    pick = _model_pick(advice, request, ranking.entries)
    destination = next(e for e in ranking.entries if not pick or e.place == pick.place)
    found = _things_to_do(ctx, advice, request, destination) if request.how_many else Things()
    notes = list(_ranking_notes(request, ranking))
    if advice.failure:
        notes.append(f"{advice.failure} The {'rest' if pick else 'answer'} is the built-in one.")
    elif request.wishes and not advice.is_available:
        notes.append(f"Weighing '{request.wishes}' takes a language model, so I left it out.")
    if found.trouble:
        notes.append(f"{found.trouble}, so I have no things to do to suggest.")
    notes += gathering.shortfall(found.activities, request.how_many)
    return Findings(request, ranking, pick, destination, found, notes)


def _model_pick(advice: Advice, request: Comparison, entries: Sequence[RankedCity]) -> Pick | None:
    offered = {
        entry.place: {"score": entry.score.value, **entry.weather.to_data()}
        for entry in entries[:ROWS]
        if entry.score.value >= entries[0].score.value - MODEL_LEEWAY
    }
    is_a_choice = len(offered) > 1 and not request.preference.extreme
    return advice.pick(offered, _wishes(request)) if is_a_choice else None


def _things_to_do(ctx: Context, advice: Advice, request: Comparison, entry: RankedCity) -> Things:
    facts = {
        "city": entry.place.full_name,
        "weather": entry.weather.to_data(),
        "dates": [day.isoformat() for day in entry.stay.dates],
        "already_seen": ctx.memory[SUGGESTIONS] if request.offset else [],
    }
    if suggested := advice.activities(request.how_many, facts | _wishes(request)):
        return Things(suggested)
    found = gathering.from_bundle(entry.place)
    found = found or gathering.from_wikivoyage(ctx, entry.place, WIKIVOYAGE_PATIENCE)
    favour = request.preference.favours
    chosen = choose(found.activities, request.how_many, request.offset, entry.weather, favour)
    return found._replace(activities=chosen)


def _wishes(request: Comparison) -> dict[str, object]:
    return {"preference": request.preference.name, "wishes": request.wishes}


def _ranking_notes(request: Comparison, ranking: Ranking) -> Iterator[str]:
    period, entries = request.period, ranking.entries
    if ranking.skipped:
        names = listed([place.short_name for place in ranking.skipped])
        yield f"Skipped, for want of weather data: {names}."
    if period.last_day > ranking.horizon:
        last = short_day(ranking.horizon, period.today)
        yield f"The forecast goes no further than {last}, so later days are left out."
    if late := [entry.place for entry in entries if entry.stay.put_off]:
        if len(late) < len(entries):
            yield f"The day is over in {_some(late)}, so tomorrow is judged there."
        elif period.words:
            yield "The day is over there, so this is for tomorrow."
    if all(all(map(request.preference.shortfall, entry.stay.days)) for entry in entries):
        yield "None of them has quite the weather that you asked for; this comes nearest."
    if unknown := [group.name for group in request.groups if group.coast_unknown]:
        yield f"I have no list of beach towns for {listed(unknown)}, so some may be inland."


def _some(places: Sequence[Place]) -> str:
    if len(places) > MOST_NAMED:
        return counted(len(places), "city", "cities")
    return listed([place.short_name for place in places])


def _data(verdict: Findings) -> dict[str, Any]:
    entries, pick = verdict.ranking.entries, verdict.pick
    return {
        "ranking": [entry.to_data() for entry in entries],
        "skipped": [place.to_data() for place in verdict.ranking.skipped],
        "reason": verdict.reason,
        "poor": verdict.is_poor,
        "place": verdict.destination.place.to_data(),
        **verdict.things.to_data(),
        "regions": [
            {"region": name, "place": entry.place.to_data(), "score": entry.score.value}
            for name, entry in verdict.region_bests
        ],
        "period": verdict.period,
        "preference": verdict.request.preference.name,
        "sources": list(dict.fromkeys(entry.forecast.source for entry in entries)),
        "stale": any(entry.forecast.stale for entry in entries),
        "notes": verdict.notes,
        **(
            {"model_choice": {"place": pick.place.to_data(), "reason": pick.reason}} if pick else {}
        ),
    }


def _lines(ctx: Context, verdict: Findings, units: Units) -> Iterator[Line]:
    entries = verdict.ranking.entries
    yield _heading(verdict)
    if verdict.is_poor and len(entries) > 1 and not verdict.request.preference.extreme:
        yield line(Span("Even the best is poor.", "warn"))
    yield line(verdict.reason)
    if len(entries) > 1:
        yield line()
        yield from wording.table(_rows(verdict), units)
    if bests := verdict.region_bests:
        yield line()
        yield from wording.region_lines(bests)
    if verdict.pick:
        yield line()
        name = wording.city_name(verdict.pick.place)
        yield line("Your model's choice: ", Span(name, "strong"), f". {verdict.pick.reason}")
    if activities := gathering.numbered(ctx, verdict.destination.place, verdict.things.activities):
        yield line()
        yield _activities_heading(verdict)
        yield from activities
    yield line()
    yield from gathering.note_lines(verdict.notes)
    yield from gathering.credit_lines(verdict.things)
    yield from source_lines(entry.forecast for entry in entries)


def _heading(verdict: Findings) -> Line:
    groups, preference = verdict.request.groups, verdict.request.preference
    where = ""
    if any(group.is_area for group in groups):
        names = [group.name for group in groups]
        where = f" in {listed(names)}" if len(names) <= MOST_NAMED else " in those places"
    best = "best " if len(verdict.ranking.entries) > 1 and not preference.extreme else ""
    when = f" {verdict.period}" if verdict.period.islower() else f", {verdict.period}"
    place = verdict.winner.place  # a name that was typed may have namesakes, so it is given in full
    name = place.full_name if place in _named(groups) else wording.city_name(place)
    return line(capital(f"{best}{preference.name}{where}{when}: "), Span(name, "strong"))


def _named(groups: Sequence[Group]) -> set[Place]:
    return {group.places[0] for group in groups if not group.is_area}


def _rows(verdict: Findings) -> list[tuple[int, RankedCity]]:
    """The top few, and any city that the user named."""
    named = _named(verdict.request.groups)
    ranked = enumerate(verdict.ranking.entries, 1)
    return [(at, entry) for at, entry in ranked if at <= ROWS or entry.place in named]


def _activities_heading(verdict: Findings) -> Line:
    entry, first = verdict.destination, verdict.things.activities[0]
    remark = ""
    if first.source == "model":
        remark = " (your model's suggestions, not checked)"
    elif outlook(entry.weather) == "foul" and not first.outdoor:
        remark = " (weather for staying in)"
    return line(Span(f"Things to do in {entry.place.short_name}", "strong"), remark)
