"""Reads a weather condition word by word, stopping at the first word that is not part of one."""

import re
from typing import Any, Literal

from fairweather.language import condition_words as vocabulary
from fairweather.language.condition_figures import FigureReader
from fairweather.language.condition_words import STEP, Term
from fairweather.language.conditions import Conditions, Spell, SpellKind

Side = Literal["before", "after"]

TOKEN = r"(?<![\w°])[-−]\d+(?:\.\d+)?|\d+(?:\.\d+)?|k?m/[hs]|[^\W\d_º]+(?:['’][a-z]+)?|\S"
LONGEST_CLAUSE = 60  # words
LONGEST_SLOT = 8  # hours; "dry for 3 hours" is the length of the job, and "for 3 days" is not
USUAL_SPELL = {"dry": 6, "rain": 24, "snow": 24, "frost": 24, "frost-free": 48}
OPENERS: dict[tuple[str, ...], str] = {
    **dict.fromkeys([("when",), ("whenever",), ("if",), ("once",), ("while",)], "when"),
    **dict.fromkeys([("provided",), ("providing",), ("provided", "that")], "when"),
    **dict.fromkeys([("as", "long", "as"), ("so", "long", "as"), ("as", "soon", "as")], "when"),
    **dict.fromkeys([("only", "when"), ("only", "if")], "when"),
    **dict.fromkeys([("unless",), ("except", "when"), ("except", "if")], "unless"),
    **dict.fromkeys([("on",), ("in",), ("during",), ("only", "on"), ("only", "in")], "on"),
    ("after",): "after",
    ("before",): "before",
}
SIDES: dict[tuple[str, ...], tuple[Side, ...]] = {
    **dict.fromkeys([("before",), ("beforehand",), ("prior",), ("first",)], ("before",)),
    **dict.fromkeys([("after",), ("afterwards",), ("afterward",), ("after", "that")], ("after",)),
    **dict.fromkeys([("before", "and", "after"), ("either", "side")], ("before", "after")),
}
JOINS = {"and", "but", ",", "&", "with", "plus"}
SETTINGS = {"day", "days", "weather", "daylight", "night", "spell", *vocabulary.PARTS}


def find_clause(text: str) -> tuple[int, int] | None:
    words, spans = _tokens(text)
    for start, word in enumerate(words):
        asked = start and word in ("if", "when") and words[start - 1] in vocabulary.ASKING
        if asked and (words[start - 1] != "out" or words[start - 2] == "find"):
            continue
        clause = _Clause(words[start : start + LONGEST_CLAUSE], imperial=False, in_sentence=True)
        if clause.stands_in_a_sentence():
            first = start - 1 if start and words[start - 1] == "but" else start
            return spans[first][0], spans[start + clause.end - 1][1]
    return None


def read_clause(text: str, imperial: bool) -> Conditions | None:
    words = _tokens(text.strip(" .!?"))[0]
    clause = _Clause(words[1:] if words[:1] == ["but"] else words, imperial, in_sentence=False)
    clause.read()
    whole = clause.end and vocabulary.FILLERS.issuperset(clause.words[clause.end :])
    return clause.conditions() if whole else None


def _tokens(text: str) -> tuple[list[str], list[tuple[int, int]]]:
    """Hyphens inside words are dropped, as are apostrophes, which shells eat."""
    found = [
        match
        for match in re.finditer(TOKEN, text, re.IGNORECASE)
        if not (match[0] == "-" and text[match.end() : match.end() + 1].isalpha())
    ]
    plain = str.maketrans("−–", "--", "'’")
    return [match[0].lower().translate(plain) for match in found], [m.span() for m in found]


class _Clause(FigureReader):
    def __init__(self, words: list[str], imperial: bool, in_sentence: bool) -> None:
        super().__init__(words, imperial)
        self.in_sentence = in_sentence
        self.end = 0  # after the last word that said something
        self.options: list[dict[str, Any]] = [{}]
        self.spells: list[Spell] = []
        self.assumed: list[tuple[str, str, float]] = []
        self.skips = False
        self.skip_amount: float | None = None
        self.opener: str | None = self._take(OPENERS)
        self.first_opener = self.opener
        self._start_phrase()

    def stands_in_a_sentence(self) -> bool:
        """Whether these words, met in a task's title, are about the weather."""
        if self._word(1) in vocabulary.HOURS and self._word(2) in ("before", "after"):
            self.first_opener = self._word(2)  # "2 days after rain"
        if not self.first_opener and self.words[:2] != ["weather", "permitting"]:
            return False
        self.read()
        said, following = self.words[: self.end], self._word(self.end)
        if not said or following in vocabulary.NOT_WEATHER_BEFORE:
            return False
        if said[-1] in vocabulary.FIGURATIVE and following in ("with", "to"):
            return False
        if self.first_opener == "on":  # "on a dry day", but not "in the rain" or "on ice"
            return not SETTINGS.isdisjoint(said) and following != "savings"
        if self.first_opener in ("before", "after"):  # not "before the snow trip"
            ends = "it" in said or not following.isalpha() or following in _AFTER_A_CLAUSE
            return ends and (bool(self.spells) or said == ["after", "dark"])
        return said[1] in _SUBJECTS or not following.isalpha() or following in _AFTER_A_CLAUSE

    def read(self) -> None:
        while self.at < len(self.words):
            if self._comparison() or self._term():
                self._tail()
                self.end = self.at
            elif not self._link():
                return

    def conditions(self) -> Conditions:
        first, *others = (Conditions(**fields) for fields in self.options if fields or self.spells)
        only_rain = first == Conditions(dry=True) and not others and not self.spells
        return first._replace(
            spells=tuple(self.spells),
            alternatives=tuple(others),
            skips=self.skips and only_rain,
            skip_amount=self.skip_amount,
            assumed=tuple(self.assumed),
        )

    def _start_phrase(self) -> None:
        self.denied = self.opener == "unless"
        self.past = self.lasting = self.about_wind = False

    def _link(self) -> bool:
        """Pass a word that joins or qualifies terms."""
        word = self.words[self.at]
        if self.end and (opener := self._take(OPENERS)):
            self.opener = opener
            self._start_phrase()
            return opener != "on"
        if word in JOINS and self.end:
            self._start_phrase()
        elif word == "or" and self.end:
            self.options += [] if self.denied or not self.options[-1] else [{}]
        elif word in vocabulary.DENIALS:
            self.denied = self.opener != "unless"
        elif not any(word in each for each in _QUALIFIERS):
            return False
        self.past |= word in vocabulary.PAST
        self.lasting |= word in vocabulary.LASTING
        self.at += 1
        return True

    def _term(self) -> bool:
        start = self.at
        ahead = self._length() if self._word(start + 1) != "day" else None  # "2 days of dry"
        if ahead:
            self._pass("of")
            if self._pass("without"):
                self.denied = True
        side = self._take({("after",): "before", ("before",): "after"}) if ahead else None
        self._pass("it", "the", "has", "its", "a") if side else None
        first = self.at
        term = self._take(vocabulary.TERMS)
        if term is None:
            self.at = start
            return False
        name = " ".join(self.words[first : self.at])
        self.past |= name in vocabulary.PAST
        if name in ("wind", "winds") and self._wind_has_a_figure():
            return self._comparison()
        if term is vocabulary.RAIN:
            self._rain(name)
        if not self._spell(term, ahead, side):
            self._set(term, name)
        return True

    def _wind_has_a_figure(self) -> bool:
        start, self.about_wind = self.at, True
        self._pass("is", "are", "speed", "speeds", "of", "stays", "gets", "goes", "drops")
        figure = self.at
        found = bool(self._take(vocabulary.COMPARISONS) or self._pass("between"))
        found = self._number() is not None and (found or self._word(self.at) in vocabulary.SPEEDS)
        self.at, self.about_wind = (figure, True) if found else (start, False)
        return found

    def _rain(self, name: str) -> None:
        """Read "unless it rains" and "if it hasn't rained", perhaps with "more than 10 mm"."""
        excuses = name in ("rains", "rained", "rain") and (self.opener == "unless" or self.past)
        self.skips |= self.denied and excuses
        start = self.at
        self._take(vocabulary.COMPARISONS)
        number, size = self._number(), vocabulary.AMOUNTS.get(self._word(self.at))
        if number is None or size is None:
            self.at = start
            return
        self.at += 1
        if self.denied:
            self.skip_amount = number * size
        else:
            self.options[-1]["min_rain"] = number * size

    def _set(self, term: Term, name: str) -> None:
        fields = term.denied if self.denied else term.holds
        for field, value in fields.items():
            if field == "lacking":
                self.options[-1][field] = (*self.options[-1].get(field, ()), *value)
            elif not field.startswith(("min_", "max_")):
                self.options[-1][field] = value
            elif field not in self.options[-1]:  # a figure that was stated stands
                self.options[-1][field] = value
                self.assumed.append((f"not {name}" if self.denied else name, field, value))

    def _spell(self, term: Term, hours: float | None, side: str | None) -> bool:
        """Read "for 6 hours after" and the like. False if the term is about the slot alone."""
        if term.spell is None:
            return False
        kind = vocabulary.DENIED_SPELLS[term.spell] if self.denied else term.spell
        stated, sides = self._extent()
        hours = hours or stated
        turned: dict[str | None, Side] = {"after": "before", "before": "after"}
        if side or self.opener in turned:  # the task comes after rain, so rain comes before it
            sides = ("before" if side == "before" else "after",) if side else (turned[self.opener],)
        elif not sides and self.past and (hours or not self.skips):
            sides = ("before",)
        elif not sides and (hours or self.lasting):
            sides = ("after",)
        for each in sides:
            self._add_spell(kind, each, hours)
        return bool(sides)

    def _add_spell(self, kind: SpellKind, side: Side, hours: float | None) -> None:
        self.spells.append(Spell(kind, side, hours or USUAL_SPELL[kind]))
        if not hours:
            self.assumed.append((kind, side, USUAL_SPELL[kind]))
        if kind in ("dry", "rain"):  # after rain means once it has stopped
            self.options[0].setdefault("dry", "falling" not in self.options[0])
        elif kind == "frost-free" or (kind, side) == ("frost", "after"):
            self.options[0].setdefault("min_temperature", STEP)

    def _extent(self) -> tuple[float | None, tuple[Side, ...]]:
        start = self.at
        self._pass("weather", "is", "forecast", "expected", "due")
        led = self._pass("for", "in", "within")
        self._pass("at", "least", "another")
        the = self._pass("the")
        named = self._take(_NEXT_OR_LAST)
        hours = self._length(bare=the)
        after_length = self.at if hours else start
        self.at = after_length
        sides = self._take(SIDES)
        following = self._word(self.at)
        if sides and (following == "tomorrow" or not (hours or _ends_phrase(following))):
            self.at, sides = after_length, None
        sides = sides or (named if hours else None)
        is_the_job = self.in_sentence and hours and hours <= LONGEST_SLOT
        if not sides and (not led or (is_the_job and not (self.past or self.lasting))):
            self.at = start
            return None, ()
        return hours, sides or ()

    def _comparison(self) -> bool:
        start = self.at
        limits = self._limits()
        freezing = self._word(self.at - 1) == "freezing"
        measured = self._measure(limits, "c" if freezing else None) if limits else None
        if not measured:
            self.at = start
            return False
        for field, value in measured.items():
            self.options[-1][field] = value
            self.assumed = [each for each in self.assumed if each[1] != field]
        return True

    def _tail(self) -> None:
        """Pass "is coming", "outside" and "day", and note a part of the day."""
        while True:
            start = self.at
            self._pass("is", "are")
            word = self._word(self.at)
            if self.opener == "on" and word in vocabulary.PARTS:
                self.options[0]["part"] = vocabulary.PARTS[word]
            elif self.opener == "on" and word == "night":
                self.options[0]["light"] = "night"
            elif self.words[self.at : self.at + 3] == ["on", "the", "way"]:
                self.at += 2
            elif word not in vocabulary.TAILS or self._word(self.at + 1) == "permitting":
                self.at = start
                return
            self.at += 1


def _ends_phrase(word: str) -> bool:
    return not word.isalnum() or word in JOINS or word in ("by", "too")


_QUALIFIERS = (vocabulary.FILLERS, vocabulary.PAST, vocabulary.LASTING)
_SUBJECTS = {"it", "its", "itll", "theres", "there", "permitting", "long", "soon", "if", "when"}
_AFTER_A_CLAUSE = {
    *("by", "on", "this", "next", "in", "at", "for", "before", "and", "every", "today", "tonight"),
    *("tomorrow", "due", "until", "from", "p", "monday", "tuesday", "wednesday", "thursday"),
    *("friday", "saturday", "sunday", "please", "over", "to", "i"),
}
_NEXT_OR_LAST: dict[tuple[str, ...], tuple[Side, ...]] = {
    **dict.fromkeys([("next",), ("following",)], ("after",)),
    **dict.fromkeys([("last",), ("past",), ("previous",)], ("before",)),
}
