"""Plugins laid out as an installer leaves them."""

SOURCE = """\
from fairweather.plugin import *
from typing import TypedDict

class Words(TypedDict):
    words: str

def say(ctx, args):
    {body}

SAY = Action("{name}.say", "Say it", "read", __name__ + ":say", Words, Words,
             phrases=("{phrase} {{words}}",))
SKILL = Skill("{name}", "Says things back", (SAY,))
{more}
"""


def install(site, module, name="echo", phrase="parrot", body=None, more=""):
    body = body or "return Result(args, [args['words']])"
    info = site / f"{module}-1.0.dist-info"
    info.mkdir(parents=True, exist_ok=True)
    (info / "entry_points.txt").write_text(f"[fairweather.skills]\n{module} = {module}:SKILL\n")
    source = SOURCE.format(name=name, phrase=phrase, body=body, more=more)
    (site / f"{module}.py").write_text(source)
