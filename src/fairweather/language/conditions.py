"""The weather that something waits for: "when it's dry", "over 22 and sunny", "unless it rains"."""

from typing import Literal, NamedTuple

from fairweather.core.errors import NotUnderstood

SpellKind = Literal["dry", "rain", "snow", "frost", "frost-free"]


class Spell(NamedTuple):
    """Weather around a slot. Dry and frost-free must last; the others must come at some point."""

    kind: SpellKind
    side: Literal["before", "after"]
    hours: float


class Conditions(NamedTuple):
    """In °C, km/h, % and mm. Limits count as met, and None is no limit."""

    dry: bool = False
    falling: Literal["rain", "snow", "thunderstorm", "fog"] | None = None
    lacking: tuple[str, ...] = ()  # of "snow", "thunderstorm" and "fog"
    min_rain: float | None = None  # in an hour
    min_temperature: float | None = None
    max_temperature: float | None = None
    min_wind: float | None = None
    max_wind: float | None = None
    min_cloud: float | None = None
    max_cloud: float | None = None
    light: Literal["day", "night"] | None = None
    part: tuple[int, int] | None = None  # hours of the day, as in "on a dry morning"
    spells: tuple[Spell, ...] = ()
    alternatives: tuple["Conditions", ...] = ()  # "rain or snow": any one of these will do too
    skips: bool = False  # "unless it rains": rain excuses a repeating task. Any other needs dry
    skip_amount: float | None = None  # "unless it rains 10 mm"
    assumed: tuple[tuple[str, str, float], ...] = ()  # a vague word, its field and its threshold


LONGEST_SPELL_DAYS = 14
# A clause opens with one of these, and holds a temperature or one of the stems.
LEADS = frozenset(
    {"when", "whenever", "if", "unless", "once", "while", "provided", "providing", "after"}
    | {"before", "on", "in", "as", "so", "only", "weather", "during", "except"}
)
STEMS = (
    *("dry", "dri", "rain", "wet", "sun", "snow", "frost", "freez", "ic", "wind", "breez", "calm"),
    *("warm", "hot", "cold", "cool", "mild", "chill", "clear", "cloud", "overcast", "nice", "fine"),
    *("fair", "good", "weather", "dark", "light", "daylight", "daytime", "storm", "thunder", "fog"),
    *("gale", "gust", "still", "pour", "drizzl", "shower", "heat", "bright", "zero", "degree"),
    *("above", "below", "over", "under", "between", "least", "than", "temp", "lovely"),
)


def find_conditions(text: str) -> tuple[str, tuple[int, int]] | None:
    """The weather clause in a task, and where it stands."""
    words = text.lower().replace(",", " ").replace("(", " ").split()
    first = next((at for at, word in enumerate(words) if word in LEADS), None)
    if first is None or not any(_is_weather(word) for word in words[first:]):
        return None
    from fairweather.language.condition_grammar import find_clause

    span = find_clause(text)
    return (text[span[0] : span[1]], span) if span else None


def read_conditions(words: str, imperial: bool = False) -> Conditions:
    """Read words that are wholly a condition. `imperial` is for numbers that name no unit."""
    from fairweather.language.condition_grammar import read_clause

    conditions = read_clause(words, imperial)
    if conditions is None:
        raise NotUnderstood(
            f"I can't read '{words}' as weather. Try \"when it's dry\", 'sunny and above 15',"
            " 'not windy' or 'unless it rains'."
        )
    if not conditions.alternatives and _contradicts_itself(conditions):
        raise NotUnderstood(f"No weather can be '{words}'. Leave out one of the conditions.")
    if any(spell.hours > LONGEST_SPELL_DAYS * 24 for spell in conditions.spells):
        raise NotUnderstood(f"I can look {LONGEST_SPELL_DAYS} days before or after, at most.")
    return conditions


def _is_weather(word: str) -> bool:
    is_temperature = word[0].isdecimal() and word.endswith(("c", "f", "°", "+"))
    return is_temperature or (word.startswith(STEMS) and not word.startswith("sunday"))


def _contradicts_itself(c: Conditions) -> bool:
    ranges = (
        (c.min_temperature, c.max_temperature),
        (c.min_wind, c.max_wind),
        (c.min_cloud, c.max_cloud),
    )
    crossed = any(low is not None and high is not None and low > high for low, high in ranges)
    return crossed or (c.dry and c.falling in ("rain", "snow"))
