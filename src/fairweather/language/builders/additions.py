"""New tasks: from "add", from "remind me", and from things put on a list."""

from fairweather.core.calls import Call
from fairweather.core.questions import Choice, Question
from fairweather.language.details import read_details
from fairweather.language.matching import Args
from fairweather.language.phrasebook import words_of
from fairweather.language.reading import Reading
from fairweather.language.request import Request, call, reading
from fairweather.language.slots import LIKELY_PLACE
from fairweather.language.vocabulary import is_verb
from fairweather.language.words import QUOTED, Words, split_words, unquoted

GIVEN = ("project", "under", "when")
SHOPPING = ("shopping", "groceries")
LONGEST_ITEM = 4


def add(action: str, args: Args, request: Request) -> Reading | None:
    body, aside = args.get("body"), args.get("aside")
    if _is_not_for_us(args, request):
        return None
    details = _details(body, args, request) if body else {}
    if aside:
        details = _with_aside(details, aside, request)
    details = {name: args[name] for name in GIVEN if name in args} | details
    if "delay" in args:
        details.setdefault("when", f"in {args['delay']}")
    if args.get("timed") and "when" not in details:
        return None
    if args.get("errand") and not request.find("to (<chore>|start|leave)"):
        return None
    if args.get("if_absent") and request.situation.is_task(details["title"]):
        return reading("tasks.list", search=details["title"])
    if args.get("plain") and request.is_wish:  # "I need to add oil" is a chore in itself
        return None
    if args.get("plain") and (joint := _puts_into(details, request)):
        return _put_into(details, joint, request)
    if _may_be_no_task(args, details, request):
        return offer(call(action, details))
    if body and "when" in details and "and" in body.keys:
        from fairweather.language.builders.occasions import each_occasion

        if twice := each_occasion(body, request):
            return Reading(
                tuple(call(action, details, **_details(each, args, request)) for each in twice)
            )
    titles = _items(details, request) if args.get("listed") else [details.get("title")]
    return Reading(tuple(call(action, details, title=title) for title in titles))


def offer(addition: Call) -> Reading:
    return Reading(question=Question("Add that as a task?", (Choice("Add it", (addition,)),)))


def _puts_into(details: Args, request: Request) -> int:
    """Where "to" stands in "add THING to THING", as against "add drive to the airport"."""
    keys = request.words.keys
    at = next((at for at, key in enumerate(keys) if key in ("to", "onto")), 0)
    if len(details) > 1 or not 1 < at < len(keys) - 1 or QUOTED in keys or not keys[1].isalnum():
        return 0
    if request.after("<chore>", 1) or is_verb(keys[1]) or request.after("<leads_to>", at - 1):
        return 0
    return at


def _put_into(details: Args, at: int, request: Request) -> Reading:
    """A project takes it. A name, a place or a deed is part of the title. Else, ask."""
    words, known, addition = request.words, request.situation, call("tasks.add", details)
    if known.is_project(target := words.phrase(at + 1)):
        return reading("tasks.add", title=words.source(1, at), project=target)
    is_title = (
        request.after("<chore>|!<grammar> %word !%word", at + 1)
        or known.familiarity(target) >= LIKELY_PLACE
    )
    return Reading((addition,)) if is_title else offer(addition)


def _is_not_for_us(args: Args, request: Request) -> bool:
    """What comes before "remind me" may make it a question, a refusal or a message to pass on."""
    if args.get("others"):
        return request.is_wish
    if args.get("may_be_a_limit"):  # "toys for kids under 5" is no subtask of row 5
        return args["under"].isdecimal() and (request.has("<limited>") or len(args["under"]) > 2)
    if not args.get("preamble"):
        return False
    if args.get("if_absent") or request.is_question:
        return not args.get("if_absent")
    is_a_message = request.after("<other_verb>") and not request.is_wish
    return bool(is_a_message or request.find("<refusing>|<reporting>"))


def _may_be_no_task(args: Args, details: Args, request: Request) -> bool:
    """ "Remind me of my PIN" and "add Help to my playlist" are asked about first."""
    if args.get("unsure"):
        return True
    if args.get("listed") and "aside" in args and request.after("<chore>|<show>"):
        return True  # "plan a trip and add the sights to my list" needs its first step done
    if args.get("reminder"):
        is_timed = "when" in details or "weather" in details
        return not is_timed and request.size < 20 and bool(request.find("<recalling>"))
    return request.has("<elsewhere_word>") and bool(request.find("<elsewhere>"))


def _details(body: Words, args: Args, request: Request) -> Args:
    text = body.text[body.spans[0][0] :] if _runs_to_the_end(body) else body.source()
    if not args.get("plain") or request.is_polite:
        text = text.rstrip(".?! ")
    details = read_details(text, request.situation)
    if args.get("plain") and not details["title"] and len(text) <= 3 and text.isalpha():
        return {"title": text}  # "add BOM" does not mean the beginning of the month
    if args.get("others"):
        details["title"] = f"{request.words.source(0, 1)} {details['title']}"
    elif args.get("reminder"):
        details["title"] = _without_filler(details["title"], request)
    elif args.get("listed"):
        said = split_words(details["title"])
        details["title"] = said.source(request.about(said).after("<hesitation>+"))
    return details


def _runs_to_the_end(body: Words) -> bool:
    return not any(letter.isalnum() for letter in body.text[body.spans[-1][1] :])


def _without_filler(title: str, request: Request) -> str:
    """ "That I need to book flights" is "book flights", and "to do something" is nothing yet."""
    said = request.about(split_words(title))
    start = said.after("<filler>+")
    if said.size in said.ends("<vague>", start):
        return ""
    return unquoted(said.words.source(start)) if start else title


def _with_aside(details: Args, aside: Words, request: Request) -> Args:
    """The words before "remind me" may hold the time, or the task: "it's due at 3, remind me"."""
    more = read_details(aside.phrase(), request.situation)
    if not details.get("title"):
        return more | details | {"title": _without_filler(more["title"], request)}
    if "when" in more and "when" in details:
        both = read_details(f"{more['when']} {details['when']}", request.situation)
        return details | both | {"title": details["title"]} if not both["title"] else details
    return more | details


def _items(details: Args, request: Request) -> list[str]:
    """ "Milk, eggs and bread" is three things to buy, but "fish and chips" is one."""
    title = details.get("title", "")
    said = request.about(split_words(title))
    keys, starts = said.words.keys, [0]
    has_commas = "," in title and "and" in keys
    if title not in request.words.text or '"' in request.words.keys:
        return [title]
    if not has_commas and details.get("project", "").lower() not in SHOPPING:
        return [title]
    pair = said.find("<pair>") or (0, 0)
    for at in range(1, len(keys)):
        follows_comma = "," in title[said.words.spans[at - 1][1] : said.words.spans[at][0]]
        if follows_comma or (keys[at] == "and" and not pair[0] < at < pair[1]):
            starts.append(at)
    parts = [
        said.words.part(start + (keys[start] == "and"), end)
        for start, end in zip(starts, [*starts[1:], len(keys)], strict=True)
    ]
    if all(_is_item(part) for part in parts):
        return [part.source() for part in parts]
    return [title]


def _is_item(words: Words) -> bool:
    return 0 < len(words.keys) <= LONGEST_ITEM and words.keys[-1] not in words_of("<grammar>")
