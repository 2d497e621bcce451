"""Saves a database of the current format, with what it answers, for later releases to open.

uv run python -m scripts.save_format
"""

import json
import tempfile
from pathlib import Path

from fairweather.core.storage.database import FORMAT_VERSION
from fairweather.runner.passes import Runner
from tests.support import weather_standin
from tests.support.clock import TurnedClock
from tests.support.users import User, environment

SAVED = Path(__file__).parents[1] / "tests" / "core" / "formats"
REQUESTS = (
    "add Renew the passport by 1 March #travel @post p1",
    "add get photos taken under the passport",
    "add a note to the passport: the old one is in the café's safe",
    "add dentist friday at 2:30pm, remind me 30 minutes before",
    "add call Tokyo tomorrow at 9pm Tokyo time",
    "add pay rent on the last day of every month",
    "add descale the kettle every! 6 weeks",
    "complete the kettle",
    "add buy stamps",
    "complete the stamps",
    "add mow the lawn when it's dry",
    "keep it there",
    "add water the tomatoes every 2 days unless it rains",
    "I'm in Lisbon 2 February to 5 February",
    "by the office I mean Reading",
    "28 degrees is too hot for me",
    "send me the brief at 7 on weekdays",
    "warn me when frost is coming",
    "add book the plasterer",
    "add paint the kitchen after book the plasterer",
    "add book the ski trip, not before October",
    "add flight on 3 May at 9am, remind me 1 day before and 2 hours before",
    "view #travel",
    "save that as journeys",
    "I'm busy Saturday morning",
    "add cancel the milk",
    "remove the milk",
)
QUESTIONS: tuple[tuple[str, dict[str, object]], ...] = (
    ("tasks.list", {"all": True}),
    ("tasks.list", {"view": "done"}),
    ("tasks.list", {"search": "cafe"}),
    ("learned.list", {}),
    ("watches.list", {}),
    ("inbox.list", {}),
)


def main() -> None:
    server, clock = weather_standin.start(), TurnedClock()
    server.world.scenario["now"] = clock.instant.isoformat()
    with tempfile.TemporaryDirectory() as folder:
        environ = environment(Path(folder, "data"), f"http://127.0.0.1:{server.server_port}")
        user = User(environ | {"FAIRWEATHER_PLACE": "London"}, clock)
        for request in REQUESTS:
            user.say(request)
        Runner(user.wiring).run_once()
        answers = [[action, args, user.do(action, **args).data] for action, args in QUESTIONS]
        SAVED.mkdir(exist_ok=True)
        with user.context() as ctx:  # fails if the file exists: a saved format never changes
            ctx.db.execute("VACUUM INTO ?", (str(SAVED / f"{FORMAT_VERSION}.db"),))
    (SAVED / f"{FORMAT_VERSION}.json").write_text(json.dumps(answers, indent=1) + "\n")


if __name__ == "__main__":
    main()
