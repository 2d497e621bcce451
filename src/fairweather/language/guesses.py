"""What to do when no rule fits: try what was taught, mend a typo, or ask."""

from fairweather.core.calls import Call
from fairweather.core.questions import Choice, Question
from fairweather.language.builders.additions import offer
from fairweather.language.details import read_details
from fairweather.language.intents import likelihoods
from fairweather.language.phrasebook import words_of
from fairweather.language.reading import Reading
from fairweather.language.request import Request, call
from fairweather.language.understand import by_rules
from fairweather.language.vocabulary import is_ordinary

LONGEST_GUESS = 40
SURE, WORTH_ASKING = 0.8, 0.3
LABELS = {
    "weather.get": "Show the weather",
    "travel.sights": "Suggest things to do",
    "travel.best": "Find where the weather is best",
    "tasks.list": "Show your tasks",
}


def guess(request: Request) -> Reading:
    if taught := request.situation.learned_calls(request.words.phrase()):
        return Reading(taught)
    if request.size > LONGEST_GUESS:
        return Reading()
    if mended := _mended(request):
        return mended
    task, intent = _as_a_task(request), _by_intent(request)
    is_chore = request.after("<chore> !(me|us)")
    return (task if is_chore else None) or intent or task or Reading()


def _mended(request: Request) -> Reading | None:
    if request.after("<other_verb> !(me|us)"):  # "call lisa" is not "call list"
        return None
    keys = tuple(
        key if _is_a_name(request, at) else _meant(key, request)
        for at, key in enumerate(request.words.keys)
    )
    if keys == request.words.keys:
        return None
    mended = Request.of(request.words._replace(keys=keys), request.situation)
    mended.opening = request.opening + mended.opening
    mended.is_wish |= request.is_wish
    return by_rules(mended)


def _is_a_name(request: Request, at: int) -> bool:
    """Many short names are one slip from a keyword, as Dane is from "done"."""
    typed = request.words.source(at, at + 1)
    return at > 0 and len(typed) < 6 and typed.istitle() and not request.words.text.istitle()


def _meant(key: str, request: Request) -> str:
    """The keyword that is one slip away, if this is no word or place of its own."""
    keywords, known = words_of("<keyword>"), request.situation
    if len(key) < 4 or key in keywords or not key.isalpha():
        return key
    close = sorted(word for word in keywords if _is_one_slip(key, word))
    if not close or is_ordinary(key) or known.familiarity(key) >= 0.5:
        return key
    return close[0]


def _is_one_slip(typed: str, word: str) -> bool:
    """A letter added, dropped, changed, or swapped with its neighbour."""
    if abs(len(typed) - len(word)) > 1:
        return False
    at = next(
        (i for i, pair in enumerate(zip(typed, word, strict=False)) if len(set(pair)) > 1), None
    )
    if at is None:
        return True
    a, b = typed[at:], word[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or (a[:2] == b[1::-1] and a[2:] == b[2:])


def _by_intent(request: Request) -> Reading | None:
    """Acts on the model's guess if it is sure, and otherwise offers the likeliest."""
    if request.size < 2 or request.after("<explaining>|<negation>|do not|i do not"):
        return None
    chances = likelihoods(request.words.keys)
    ranked = sorted(LABELS, key=lambda intent: -chances[intent])
    calls = [_call_for(intent, request) for intent in ranked[:2] if chances[intent] >= WORTH_ASKING]
    if not calls:
        return None
    is_doubtful = any(map(request.is_foreign, range(request.size))) or (
        ranked[0].startswith("travel.") and request.has("<not_a_sight>")
    )
    if chances[ranked[0]] >= SURE and not is_doubtful:
        return Reading((calls[0],))
    choices = tuple(Choice(LABELS[each.action], _with_lesson(each, request)) for each in calls)
    text = f"Shall I {choices[0].label.lower()}?" if len(calls) == 1 else "Which do you mean?"
    return Reading(question=Question(text, choices))


def _call_for(intent: str, request: Request) -> Call:
    from fairweather.language.builders import forecasts, journeys
    from fairweather.language.names import find_names, likeliest

    said = request.timeless
    place = likeliest([name for name in find_names(said, *journeys.TALK) if name.weight >= 3])
    if intent == "weather.get":
        return call(intent, forecasts.question_args(said, place), yes_or_no=None)
    if intent == "travel.best":
        return call(intent, journeys.wishes_in(said))
    return call(
        intent, when=said.when, place=(place and intent != "tasks.list" and place.text) or None
    )


def _with_lesson(meant: Call, request: Request) -> tuple[Call, ...]:
    """A confirmed guess is remembered, unless its meaning hangs on what was said before."""
    if request.find("there|then|that|those") and request.memory.places:
        return (meant,)
    return Call(
        "learned.phrase", {"words": request.words.phrase(), "calls": [list(meant[:2])]}
    ), meant


def _as_a_task(request: Request) -> Reading | None:
    """A chore, or anything else with a date, may be a task. A question or a refusal is not."""
    if request.after("<asking>|<negation>|do not|i do not|<yes> !%word|<no> !%word") and not (
        request.after("(<chore> !(me|us|i|we|you|not))")
    ):
        return None
    start = request.after("<intending>")
    text = request.words.source(start).rstrip(".")
    details = read_details(text, request.situation)
    if not details["title"] or text.endswith("?") or request.after("<no_chore>"):
        return None
    if done := _as_news(request):
        return done
    if "weather" in details and _is_plain_chore(request):
        return Reading((call("tasks.add", details),))
    is_chore = request.is_wish or start or request.after("<chore> %word")
    return offer(call("tasks.add", details)) if is_chore or len(details) > 1 else None


def _is_plain_chore(request: Request) -> bool:
    """ "Mow the lawn when it's dry" can be meant for no other program, so it needs no question."""
    is_ours = not request.is_wish and not request.has("<foreign>")
    return is_ours and bool(request.after("!<other_verb> <chore> !(me|us)"))


def _as_news(request: Request) -> Reading | None:
    """ "I paid the rent" may mean that a task is done."""
    start = request.after("<did_it>")
    if not start or not request.situation.is_task(which := request.words.phrase(start)):
        return None
    done = Call("tasks.complete", {"which": which})
    return Reading(question=Question(f"Mark '{which}' as done?", (Choice("Done", (done,)),)))
