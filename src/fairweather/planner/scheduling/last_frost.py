"""Whether a place's frosts are over for the winter, beyond what any forecast can show."""

from datetime import date
from functools import lru_cache

from fairweather.places.place import Place

SAFE_LOW = 6  # °C; where nights average less than this, some still freeze
SUBTROPICS = 30  # degrees of latitude
LATEST = 7  # the month by which it is as safe as it ever gets, counted from midwinter


def frosts_may_come(place: Place, day: date) -> bool:
    """From late summer, the last frost is next spring's."""
    month = (day.month - 1 + 6 * (place.latitude < 0)) % 12 + 1
    if (lows := _usual_lows(place)) is None:
        return abs(place.latitude) > SUBTROPICS and not 5 <= month <= LATEST + 1
    if min(lows) >= SAFE_LOW or month in (LATEST, LATEST + 1):
        return False
    earlier, share = divmod(day.month - 1 + (day.day - 15) / 30, 1)
    low = lows[int(earlier) % 12] * (1 - share) + lows[int(earlier + 1) % 12] * share
    return month > LATEST or month == 1 or low < SAFE_LOW


@lru_cache(16)
def _usual_lows(place: Place) -> list[float] | None:
    from fairweather.weather.climate.stations import measured

    climate = measured([place]).get(place)
    return [climate.months[month].low for month in range(1, 13)] if climate else None
