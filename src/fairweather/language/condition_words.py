"""The words of weather conditions, and the thresholds that the vague ones stand for."""

from typing import Any, NamedTuple

from fairweather.language.conditions import SpellKind

STEP = 0.01  # finer than any reading, so that "above 10" leaves out 10


class Term(NamedTuple):
    """The fields of Conditions that a word sets, and those that its denial sets."""

    holds: dict[str, Any]
    denied: dict[str, Any]
    spell: SpellKind | None = None


def _at_least(measure: str, limit: float, spell: SpellKind | None = None, **more: Any) -> Term:
    return Term({f"min_{measure}": limit, **more}, {f"max_{measure}": limit - STEP}, spell)


def _at_most(measure: str, limit: float, spell: SpellKind | None = None, **more: Any) -> Term:
    return Term({f"max_{measure}": limit, **more}, {f"min_{measure}": limit + STEP}, spell)


def _falling(kind: str, spell: SpellKind | None = None) -> Term:
    return Term({"falling": kind}, {"lacking": (kind,)}, spell)


RAIN = Term({"falling": "rain"}, {"dry": True}, "rain")
NICE = Term({"dry": True, "max_wind": 30, "max_cloud": 80}, {"falling": "rain"})
_TERMS = {
    "dry|drier|dries up|dries out|dried out|stops raining|stopped raining|rain stops|rain free"
    "|rain has stopped": Term({"dry": True}, {"falling": "rain"}, "dry"),
    "rain|rains|raining|rained|rainy|rainfall|wet|drizzle|drizzling|showers|showery": RAIN,
    "heavy rain|pouring|pours|downpour|rains heavily|raining heavily|rain heavily": Term(
        {"falling": "rain", "min_rain": 4}, {"dry": True}
    ),
    "snow|snows|snowing|snowed|snowy|snowfall|sleet": _falling("snow", "snow"),
    "storm|storms|stormy|thunder|thunderstorm|thunderstorms|lightning": _falling("thunderstorm"),
    "fog|foggy|mist|misty": _falling("fog"),
    "sunny|sun|sunshine|bright|sun shines": _at_most("cloud", 50, dry=True, light="day"),
    "clear|cloudless|clears up": _at_most("cloud", 25, dry=True),
    "cloudy|overcast|cloud|clouds": _at_least("cloud", 60),
    "frost|frosts|frosty|freezing|freezes|freeze|icy|ice": _at_most("temperature", 0, "frost"),
    "frost free": Term({"min_temperature": STEP}, {"max_temperature": 0}, "frost-free"),
    "cold|chilly|colder": _at_most("temperature", 8),
    "cool|cooler|cools down": _at_most("temperature", 18),
    "mild|milder": _at_least("temperature", 10, max_temperature=22),
    "warm|warmer|warms up": _at_least("temperature", 18),
    "hot|heat|hotter": _at_least("temperature", 27),
    "heatwave|heat wave|very hot|really hot": _at_least("temperature", 32),
    "breezy|breeze": _at_least("wind", 12),
    "windy|wind|winds|gusty|wind picks up": _at_least("wind", 20),
    "very windy|really windy|strong wind|strong winds|high wind|high winds": _at_least("wind", 40),
    "gale|gales": _at_least("wind", 62),
    "calm|windless|light wind|light winds|low wind|little wind|wind drops|wind dies down"
    "|wind is low|wind is light|wind is calm": _at_most("wind", 15),
    "daylight|light|daytime": Term({"light": "day"}, {"light": "night"}),
    "dark": Term({"light": "night"}, {"light": "day"}),
    "nice|fine|fair|lovely|good weather|weather is good|weathers good|decent weather"
    "|weather permitting|weather permits|weather allows|weather improves": NICE,
}
TERMS = {tuple(words.split()): term for group, term in _TERMS.items() for words in group.split("|")}
DENIED_SPELLS: dict[SpellKind, SpellKind] = {
    "dry": "rain",
    "rain": "dry",
    "snow": "dry",
    "frost": "frost-free",
    "frost-free": "frost",
}

# Each comparison's end of the range, and how far inside the number it starts.
_COMPARISONS = {
    "above|over|more than|warmer than|hotter than|higher than|stronger than|exceeds|>": (
        "min",
        STEP,
    ),
    "at least|reaches|hits|> =": ("min", 0),
    "below|under|less than|colder than|cooler than|lower than|<": ("max", -STEP),
    "at most|up to|< =": ("max", 0),
}
COMPARISONS = {
    tuple(words.split()): end for group, end in _COMPARISONS.items() for words in group.split("|")
}


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DENIALS = _set("not no isnt doesnt wont hasnt didnt without never nor neither dont arent")
PAST = _set("been was rained snowed hasnt didnt")
LASTING = _set("stays stay staying remains remain keeps")
FILLERS = _set(
    "it its itll is are the a an there theres therell has have had will would be going gonna to"
    " weather weathers temperature temperatures temp sky skies gets get getting goes go turns drops"
    " drop falls fall dips rises climbs looks too very really quite fairly some any much next first"
    " also then both forecast says chance risk of due about starts suns likely speed still - either"
)
# Words after a term that belong to the clause: "when frost is coming", "when it's dry out".
TAILS = _set(
    "out outside outdoors weather enough again coming comes forecast expected predicted likely"
    " shining skies sky conditions day days spell arrives"
)
PARTS = {"morning": (5, 12), "afternoon": (12, 18), "evening": (17, 23)}
NUMBERS = {
    "zero": 0,
    "freezing": 0,
    "a": 1,
    "an": 1,
    "one": 1,
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
    "ten": 10,
    "twelve": 12,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "few": 3,
    "couple": 2,
}
HOURS = {
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), 1.0),
    **dict.fromkeys(("min", "mins", "minutes"), 1 / 60),
    **dict.fromkeys(("day", "days", "night", "nights"), 24.0),
    **dict.fromkeys(("week", "weeks"), 168.0),
}
SPEEDS = {"km/h": 1, "kmh": 1, "kph": 1, "mph": 1.609344, "knots": 1.852, "kt": 1.852, "m/s": 3.6}
AMOUNTS = {"mm": 1, "millimetres": 1, "millimeters": 1, "cm": 10, "inch": 25.4, "inches": 25.4}
SCALES = {"c": False, "celsius": False, "centigrade": False, "f": True, "fahrenheit": True}
DEGREES = _set("° º degrees degree deg")
# After these a number is no temperature: "if it's under 20 pounds".
OTHER_UNITS = _set(
    "dollars pounds euros quid bucks usd eur gbp cents % percent am pm : miles km kg lbs k years"
    " months pages people each gb mb $ € £"
)
# "Check if it's raining" and "if it's fine with Sam" wait for no weather.
ASKING = _set("check see ask know wonder out tell note record log decide")
NOT_WEATHER_BEFORE = _set("that what how whether why who where cleaning cleaned cleaners")
FIGURATIVE = _set("fine cool clear fair nice light")
