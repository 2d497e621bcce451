"""Whether a place's frosts are over for the winter, beyond what any forecast can show."""

from datetime import date

from fairweather.places.place import Place

SUBTROPICS = 30  # degrees of latitude


def frosts_may_come(place: Place, day: date) -> bool:
    month = (day.month - 1 + 6 * (place.latitude < 0)) % 12 + 1  # as if in the north
    return abs(place.latitude) > SUBTROPICS and not 5 <= month <= 8
