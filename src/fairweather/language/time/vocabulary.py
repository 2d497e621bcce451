"""The words of time, as data. Spellings are folded to one form before any rule sees them."""

from fairweather.language.time.wording import MONTH_NAMES, WEEKDAY_NAMES


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * index for index, word in enumerate(words.split())}


def _variants(table: str) -> dict[str, str]:
    """Read rows of "word variant variant; ..." as a map from each variant to its word."""
    rows = (row.split() for row in table.split(";"))
    return {variant: row[0] for row in rows for variant in row[1:]}


WEEKDAYS = {name.lower(): index for index, name in enumerate(WEEKDAY_NAMES)}
MONTHS = {name.lower(): index for index, name in enumerate(MONTH_NAMES, 1)}

NUMBERS = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen",
    0,
) | _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
    1,
) | {"thirtieth": 30}

# These may end in a full stop, and may be ordinary words or names: "sun", "sat", "Jan".
ABBREVIATIONS = _variants(
    """monday mon; tuesday tue tues; wednesday wed weds; thursday thu thur thurs; friday fri;
    saturday sat; sunday sun; january jan; february feb; march mar; april apr; june jun; july jul;
    august aug; september sep sept; october oct; november nov; december dec; saint st;
    minute min; minutes mins; hour hr; hours hrs; week wk; weeks wks; year yr; years yrs;
    month mo mth; months mos mths; second sec; seconds secs; approximately approx;
    quarter qtr; junior jr"""
)
SPELLINGS = ABBREVIATIONS | _variants(
    """tomorrow tommorow tomoro tomrow tommarow tmrw tmr tmw tmrow tmoro tomoz tomm tmrrw;
    today todya tody toady tday tdy todday; tonight tonite tonigt tonigh tnite;
    yesterday yday; monday munday mondy monady mondey modnay; tuesday tusday tuesdy tuesay;
    wednesday wensday wendsday wedsday; friday firday fridy fryday frday friady;
    sunday sundy sudnay sundey; february feburary; august agust; october octobre ocotber;
    weekend wkend wknd weeknd weekned; week weeek; morning forenoon mornin morn moring mornign;
    afternoon afternon aftrnoon arvo afernoon; evening evenin evning; night nite;
    minutes minuts mintues minuets minites; next nxt nex; every evry evey ev each;
    until til till untill; through thru; forty fourty; ninth nineth; twelfth twelth;
    spring springtime; summer summertime; winter wintertime; around arnd circa;
    christmas xmas chrismas; daily dayly; yearly annually; - – — ~; and &"""
)

# Units as (months, days, seconds).
UNITS = {
    "second": (0, 0, 1),
    "minute": (0, 0, 60),
    "hour": (0, 0, 3600),
    "day": (0, 1, 0),
    "night": (0, 1, 0),
    "week": (0, 7, 0),
    "fortnight": (0, 14, 0),
    "month": (1, 0, 0),
    "quarter": (3, 0, 0),
    "year": (12, 0, 0),
    "decade": (120, 0, 0),
}
UNIT_LETTERS = {"s": "second", "m": "minute", "h": "hour", "d": "day", "w": "week", "y": "year"}

# A part of the day: the hour at which a task falls due, then the hours that it covers.
PARTS = {
    "early morning": (7, 5, 9),
    "first thing": (8, 6, 9),
    "breakfast": (8, 7, 9),
    "morning": (9, 6, 12),
    "mid morning": (10, 9, 11),
    "late morning": (11, 10, 12),
    "daytime": (12, 7, 19),
    "lunchtime": (12, 12, 14),
    "early afternoon": (13, 12, 15),
    "afternoon": (15, 12, 18),
    "mid afternoon": (15, 14, 16),
    "late afternoon": (17, 15, 18),
    "early evening": (18, 17, 20),
    "dinnertime": (18, 18, 20),
    "evening": (19, 18, 22),
    "late evening": (21, 20, 24),
    "night": (20, 18, 30),
    "tonight": (20, 18, 30),
    "bedtime": (22, 21, 24),
    "late night": (22, 22, 26),
    "overnight": (22, 22, 30),
}

# A time followed by one of these has ended; followed by another word it may describe that word,
# as in "monthly report", "Christmas cards" and "2nd floor".
FOLLOWERS = word_set(
    """to that about and or but so then if when whenever while because as for in on at by with
    from until before after near around over of the a an my our your his her their i im ill id we
    you it its me us he she they there here is are was be will would should can could do does going
    gonna please pls thanks thank ok okay instead too also not dont what whats where which whether
    how hows like look looking every starting due sharp remind tell let send check show give add
    set call text email buy get go take pay pick make put warn notify alert find p via unless
    re urgent high low priority important"""
)
DETERMINERS = word_set("the a an my our your his her their its that those these some any no")
# A number after one of these counts or names something: "room 12", "take 2", "version 3.10".
LABELS = word_set(
    """number no page pages chapter verse room gate version v size item task step part level unit
    lesson section line apt flat suite bus route channel episode season grade psalm john luke mark
    matthew genesis romans invoice ticket ref reference id code account
    ratio score take buy order use cut python $ £ € #"""
)
MEASURES = word_set(
    """% ° percent degree inch cup tsp tbsp lb kg g oz ml l mm cm m km ft mph mile x k dollar euro
    pound c f street saint road avenue ave floor grade birthday anniversary time people"""
)
# What a time may describe and still be the time of the request: "today's tasks".
AGENDA = word_set(
    """task tasks todo todos list agenda schedule plan plans reminder reminders alarm alert brief
    briefing"""
)
SCHEDULING = AGENDA | word_set(
    "me it that them set scheduled planned due have got on do up anything one deadline"
)
# What a repeat may describe and still be meant: "a weekly reminder", but not "a weekly plan".
NOTICES = word_set("reminder reminders alarm alert timer brief briefing")
# A weekday between one of these and a noun names that noun: "buy Sunday roast".
ACTING_ON = word_set(
    """buy plan prepare prep watch book make cook write read order send cancel review print file
    attend organise organize finish update join skip get"""
)
CHANGING_AMOUNTS = word_set("reduce increase raise lower divide multiply cut postpone delay push")
# A weekday after one of these is part of a name: "Mr Monday", "TGI Fridays".
NAMING_A_DAY = word_set("mr mrs ms miss dr tgi blue bloody freaky manic")
WITH_A_TITLE = word_set("watch rewatch read reread listen play stream download")
GAUGES = word_set("thermostat oven fridge freezer temperature volume dial price limit ratio")
RATING = word_set("rate rated score scored mark marked grade graded")
FORECASTS = word_set("forecast outlook weather temperature temperatures")
MORNING_THINGS = word_set("wake waking breakfast brief briefing sunrise alarm morning")
EVENING_THINGS = word_set("dinner supper bed bedtime drinks party movie concert sunset evening")
