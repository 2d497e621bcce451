"""Learning from the user, showing what was learned, and forgetting it."""

import re

from fairweather.core.actions import Nothing
from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError, NotUnderstood
from fairweather.core.questions import Choice, NeedsAnswer, Question
from fairweather.core.replies import Result, Span, counted, line
from fairweather.core.storage.learned import Lesson, lesson_key
from fairweather.personal.manifest import Comfort, Forget, Phrase
from fairweather.places.manifest import LessonData, PlaceName
from fairweather.places.place import Place
from fairweather.weather.memory import TEMPERATURES
from fairweather.weather.units import units_of

LIMITS = {"hot": "warmest", "cold": "coldest"}
LIMIT_WORDS = {"warmest": "too hot", "coldest": "too cold"}
LIMIT_SYNONYMS = {"hot": "warmest", "heat": "warmest", "warm": "warmest", "cold": "coldest"}
BELIEVABLE = {"hot": (10, 55), "cold": (-45, 30)}  # °C
EVERYTHING = ("everything", "all", "it all", "everything you have learned")
LAST = ("that", "it", "this", "the last one")


def look_up_place(ctx: Context, args: PlaceName) -> PlaceName:
    from fairweather.places.resolve import resolve

    return {"words": args["words"], "place": resolve(ctx, args["place"]).place.ref}


def learn_place(ctx: Context, args: PlaceName) -> Result:
    ctx.learned.put("place", args["words"], args["place"])
    return _noted(ctx, Lesson(0, "place", lesson_key(args["words"]), args["place"]))


def learn_phrase(ctx: Context, args: Phrase) -> Result:
    ctx.learned.put("phrase", args["words"], args["calls"])
    return _noted(ctx, Lesson(0, "phrase", lesson_key(args["words"]), args["calls"]))


def learn_comfort(ctx: Context, args: Comfort) -> Result:
    """What is stored is the last degree that is still fine: one short of what was too much."""
    feeling = args["feeling"]
    too_much = _degrees(ctx, args)
    limit = too_much - 1 if feeling == "hot" else too_much + 1
    ctx.learned.put("comfort", LIMITS[feeling], limit)
    lessons = {lesson.key: lesson for lesson in ctx.learned.all("comfort")}
    if len(lessons) == len(LIMITS) and lessons["coldest"].value > lessons["warmest"].value:
        ctx.learned.forget(lessons[LIMITS["cold" if feeling == "hot" else "hot"]])
    result = _noted(ctx, lessons[LIMITS[feeling]])
    effect = line(Span("Travel advice and outdoor plans will keep clear of that.", "faint"))
    return result._replace(lines=[*result.lines, effect])


def list_lessons(ctx: Context, args: Nothing) -> Result:
    lessons = [_describe(ctx, lesson) for lesson in ctx.learned.all()]
    lines = [line(f"- '{each['words']}' means {each['meaning']}") for each in lessons]
    if lessons:
        hint = f"Say 'forget {lessons[-1]['words']}' to remove one."
    else:
        hint = "Nothing yet. Try 'by the office I mean Reading', or '28 degrees is too hot for me'."
    return Result({"learned": lessons}, [*lines, line(Span(hint, "faint" if lessons else ""))])


def forget(ctx: Context, args: Forget) -> Result:
    lessons = _matching(ctx, lesson_key(args["what"].strip("'\"")).removeprefix("about "))
    for lesson in lessons:
        ctx.learned.forget(lesson)
    forgotten = [_describe(ctx, lesson) for lesson in lessons]
    what = (
        f"what '{forgotten[0]['words']}' means"
        if len(lessons) == 1
        else counted(len(lessons), "thing")
    )
    return Result({"learned": forgotten}, [line(f"I have forgotten {what}.")])


def _matching(ctx: Context, key: str) -> list[Lesson]:
    lessons = ctx.learned.all()
    if lessons and key in EVERYTHING + LAST:
        return lessons if key in EVERYTHING else lessons[-1:]
    if exact := [each for each in lessons if key in (each.key, LIMIT_WORDS.get(each.key))]:
        return exact
    words = {LIMIT_SYNONYMS.get(word, word) for word in key.split()}
    close = [
        each for each in lessons if set(each.key.split()) <= words or words <= set(each.key.split())
    ]
    if not close:
        raise FairweatherError(
            f"I have learned nothing about '{key}'. Ask 'what have you learned'."
        )
    if len(close) == 1:
        return close
    choices = (Choice(_describe(ctx, each)["words"], args={"what": each.key}) for each in close)
    raise NeedsAnswer(Question("Which shall I forget?", tuple(choices)))


def _degrees(ctx: Context, args: Comfort) -> float:
    feeling, said = args["feeling"], args.get("degrees")
    lowest, highest = BELIEVABLE[feeling]
    if said is None:
        shown = ctx.memory[TEMPERATURES]
        celsius = (max if feeling == "hot" else min)(shown) if shown else None
        if celsius is None or not lowest <= celsius <= highest:
            raise NeedsAnswer(Question(f"What temperature is too {feeling}?", blank="degrees"))
        return round(celsius)
    reading = re.search(r"(-|minus )?(\d{1,3}(?:\.\d+)?)\W*(?:degrees?\s*)?([cf]?)", said.lower())
    if not reading:
        raise NotUnderstood(f"I can't read '{said}' as a temperature. Try '28' or '85F'.")
    number = float(reading[2]) * (-1 if reading[1] else 1)
    fahrenheit = reading[3] == "f" if reading[3] else units_of(ctx).imperial or number > highest
    celsius = (number - 32) / 1.8 if fahrenheit else number
    if not lowest <= celsius <= highest:
        raise FairweatherError(
            f"'{said}' is an unlikely limit for {feeling}. Add C or F to be sure."
        )
    return round(celsius, 2)


def _noted(ctx: Context, lesson: Lesson) -> Result:
    data = _describe(ctx, lesson)
    return Result({"learned": [data]}, [line(f"Noted: '{data['words']}' means {data['meaning']}.")])


def _describe(ctx: Context, lesson: Lesson) -> LessonData:
    words = lesson.key
    if lesson.kind == "place":
        place = Place.from_ref(lesson.value)
        meaning = place.full_name if place else lesson.value
    elif lesson.kind == "comfort":
        step, side = (1, "above") if lesson.key == "warmest" else (-1, "below")
        words = LIMIT_WORDS[lesson.key]
        meaning = f"{units_of(ctx).temperature(lesson.value + step)} and {side}"
    else:
        meaning = ", then ".join(_call_in_words(ctx, Call(*call)) for call in lesson.value)
    return {"kind": lesson.kind, "words": words, "meaning": meaning}


def _call_in_words(ctx: Context, call: Call) -> str:
    try:
        summary = ctx.registry.action(call.action).summary
    except FairweatherError:  # its plugin is gone
        summary = call.action
    details = ", ".join(value for value in call.args.values() if isinstance(value, str))
    return summary[0].lower() + summary[1:] + (f" ({details})" if details else "")
