"""What to do when no rule fits: try what was taught, mend a typo, or ask."""

from fairweather.core.calls import Call
from fairweather.core.questions import Choice, Question
from fairweather.language.builders.additions import offer
from fairweather.language.details import read_details
from fairweather.language.phrasebook import words_of
from fairweather.language.reading import Reading
from fairweather.language.request import Request, call
from fairweather.language.understand import by_rules

LONGEST_GUESS = 40


def guess(request: Request) -> Reading:
    if taught := request.situation.learned_calls(request.words.phrase()):
        return Reading(taught)
    if request.size > LONGEST_GUESS:
        return Reading()
    return _mended(request) or _by_intent(request) or _as_a_task(request) or Reading()


def _mended(request: Request) -> Reading | None:
    keys = tuple(_meant(key, request) for key in request.words.keys)
    if keys == request.words.keys:
        return None
    mended = Request.of(request.words._replace(keys=keys), request.situation)
    mended.is_polite |= request.is_polite
    mended.is_wish |= request.is_wish
    return by_rules(mended)


def _meant(key: str, request: Request) -> str:
    """The keyword that is one slip away, if this is no word or place of its own."""
    keywords, known = words_of("<keyword>"), request.situation
    if len(key) < 4 or key in keywords or not key.isalpha():
        return key
    close = sorted(word for word in keywords if _is_one_slip(key, word))
    if not close or known.is_ordinary(key) or known.familiarity(key) >= 0.5:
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
    return None


def _as_a_task(request: Request) -> Reading | None:
    """A chore, or anything else with a date, may be a task. A question or a refusal is not."""
    if request.ends("(<asking>|<negation>|do not|i do not|<yes> !%word|<no> !%word)", 0) and not (
        request.ends("(<chore> !(me|us|i|we|you|not))", 0)
    ):
        return None
    start = next(iter(request.ends("<intending>", 0)), 0)
    text = request.words.source(start).rstrip(".")
    details = read_details(text, request.situation)
    if not details["title"] or text.endswith("?"):
        return None
    if done := _as_news(request):
        return done
    is_chore = request.is_wish or start or request.ends("(<chore> %word)", 0)
    return offer(call("tasks.add", details)) if is_chore or len(details) > 1 else None


def _as_news(request: Request) -> Reading | None:
    """ "I paid the rent" may mean that a task is done."""
    start = next(iter(request.ends("<did_it>", 0)), 0)
    if not start or not request.situation.is_task(which := request.words.phrase(start)):
        return None
    done = Call("tasks.complete", {"which": which})
    return Reading(question=Question(f"Mark '{which}' as done?", (Choice("Done", (done,)),)))
