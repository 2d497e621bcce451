"""Changes to tasks that exist. The danger is in acting on words that were about something else."""

from fairweather.core.questions import Choice, Question
from fairweather.language.matching import Args
from fairweather.language.reading import Reading
from fairweather.language.request import Request, call, reading
from fairweather.language.words import split_words

MOST_UNKNOWN_WORDS = 4
CONTROLS = ("loose", "naming", "in_context", "aside", "adds", "body", "corrects", "refuses")


def select(action: str, args: Args, request: Request) -> Reading | None:
    """`naming` says what the words after this verb may be, if they are not plainly a task.

    any: anything. few (the default): a few words. known: words of a title. none: nothing.
    """
    given = {name: value for name, value in args.items() if name not in CONTROLS}
    if args.get("adds"):
        from fairweather.language.builders.additions import add

        return add("tasks.add", args | {"listed": True}, request)
    if args.get("news"):
        return _news(action, args["which"], request)
    if _is_not_a_command(action, args, request):
        return None
    if pronoun := _pronoun(args, request):
        given["which"] = None if "aside" in args else pronoun  # an aside has an "it" of its own
    if "clear" in given:
        given["clear"] = [given["clear"]]
    if "body" in args:
        from fairweather.language.details import read_details

        if "group" in args:
            return None  # nobody gives every task the same title
        given |= read_details(args["body"].source(), request.situation)
    if "which" in args and _has_exception(args["which"], request):
        return Reading(question=Question("Name the tasks that you do mean, as in '1 3 5-8'."))
    verdict = _verdict(args, request) if args.get("loose") else "act"
    if verdict == "act" and _is_asked(action, request):
        verdict = "ask"
    if verdict == "ask":
        return _confirm(action, given, request)
    return reading(action, given) if verdict == "act" else None


def _news(action: str, remark: str, request: Request) -> Reading | None:
    """ "I've done the hoovering, tick it off" names its task in the remark."""
    said = request.about(split_words(remark))
    start = said.after("<did_it>|[i|we] [have] [just|already|finally] (did|done|finished)")
    return reading(action, which=said.words.phrase(start)) if 0 < start < said.size else None


def _is_not_a_command(action: str, args: Args, request: Request) -> bool:
    is_ours = request.after("<our_verb>") or request.find("task|reminder")
    is_it = _pronoun(args, request) and not is_ours
    has_moved_on = request.last_call.action.startswith(("weather.", "travel."))
    needs_context = args.get("in_context") or (is_it and "aside" not in args)
    if needs_context and (has_moved_on or not request.memory.touched):
        return True
    if args.get("corrects") and {"actually", "sorry"}.isdisjoint(request.opening):
        return True
    if action != "tasks.show" and request.after("<question>|do not|never"):
        return not args.get("refuses")
    if "aside" in args and (request.after("<other_verb>") or request.find("<refusing>")):
        return True
    return action == "tasks.edit" and bool(request.find("my [%word] name|yourself|your name"))


def _has_exception(words: str, request: Request) -> bool:
    """ "Everything except the report" must never be taken for the report."""
    return bool(request.about(split_words(words)).after("<everything> (but|except|apart|other)"))


def _pronoun(args: Args, request: Request) -> str | None:
    """ "It" or "them", for any of the ways to say those, "that's" among them."""
    said = request.about(split_words(args.get("which", "")))
    if not said.is_all("<pronoun> [is|are]"):
        return None
    return "it" if said.after("it|that|this") else "them"


def _verdict(args: Args, request: Request) -> str:
    naming, which = args.get("naming", "few"), args["which"]
    said = request.about(split_words(which))
    if naming == "none" or said.after("anything|nothing|something|<question>|you|me|up"):
        return "no"
    is_doubtful = request.is_wish or any(map(said.is_foreign, range(said.size)))
    if said.words.keys == ('"',):
        return "act"
    if request.situation.is_task(which):
        is_another_programs = said.has("<media>") or said.has("<not_ours>")
        return "ask" if request.is_wish or (is_another_programs and naming != "any") else "act"
    if is_doubtful or naming == "known" or said.has("<not_ours>") or said.has("<seldom_ours>"):
        return "no"
    return (
        "act" if (naming == "any" and not said.after("a|an|this")) or _is_short_name(said) else "no"
    )


def _is_short_name(said: Request) -> bool:
    is_indefinite = said.after("a|an|all|some|my")  # "my number" is no task unless a title says so
    is_phrase = said.find("from|off|out|this|that|your|in|on")
    return said.size <= MOST_UNKNOWN_WORDS and not is_indefinite and not is_phrase


def _is_asked(action: str, request: Request) -> bool:
    """ "Delete 2?" is a question, though "can you delete 2?" is not."""
    return action != "tasks.show" and not request.is_polite and request.words.text.endswith("?")


def _confirm(action: str, args: Args, request: Request) -> Reading:
    verb = action.partition(".")[2].replace("edit", "change").capitalize()
    text = f"{verb} the task '{args['which']}'?" if args.get("which") else f"{verb} those tasks?"
    return Reading(question=Question(text, (Choice(verb, (call(action, args),)),)))
