"""Help by example, drawn from the actions' own declarations."""

from fairweather.core.actions import Skill
from fairweather.core.calls import Call
from fairweather.core.context import Context
from fairweather.core.dispatch import perform
from fairweather.core.replies import Line, Result, Span, line, listed
from fairweather.personal.manifest import Courtesy, Topic

EXAMPLES_IN_OVERVIEW = 3


def show(ctx: Context, args: Topic) -> Result:
    skills = ctx.registry.skills()
    topic = args.get("topic", "").casefold().split()
    chosen = [skill for skill in skills if _is_named(skill, topic)] or [
        found for skill in skills if (found := _actions_about(skill, topic)).actions
    ]
    lines = [each for skill in chosen for each in _in_full(skill)] or _overview(skills)
    examples = [
        text for skill in chosen or skills for each in skill.actions for text in each.examples
    ]
    faults = ctx.registry.plugins.faults() if ctx.registry.plugins else []
    return Result({"examples": examples}, lines + [line(Span(fault, "warn")) for fault in faults])


def chat(ctx: Context, args: Courtesy) -> Result:
    if args["kind"] == "thanks":
        return Result({}, [line("You're welcome.")])
    hour = ctx.clock.now().hour
    hello = (
        f"Good {'morning' if 4 <= hour < 12 else 'afternoon' if 12 <= hour < 18 else 'evening'}."
    )
    due = perform(ctx, Call("tasks.list", {"view": "today"}))
    if not due.data["total"]:
        return Result({}, [line(Span(hello, "strong"), " Nothing is due today.")])
    return Result({}, [line(Span(hello, "strong"), " Overdue or due today:"), *due.lines])


def _is_named(skill: Skill, topic: list[str]) -> bool:
    return any(word.removesuffix("s") == skill.name.removesuffix("s") for word in topic)


def _actions_about(skill: Skill, topic: list[str]) -> Skill:
    stems = [word[:6].removesuffix("s") for word in topic if len(word) > 2 and word != "the"]
    actions = [
        action
        for action in skill.actions
        if action.examples
        and any(stem in " ".join(action[:2] + action.examples).casefold() for stem in stems)
    ]
    return skill._replace(actions=tuple(actions))


def _overview(skills: list[Skill]) -> list[Line]:
    lines = [line("Tell me things in plain English. For example:")]
    for skill in skills:
        by_action = [action.examples for action in skill.actions if action.examples]
        in_turn = [each[turn] for turn in range(3) for each in by_action if turn < len(each)]
        for position, example in enumerate(in_turn[:EXAMPLES_IN_OVERVIEW]):
            lines.append(
                line(Span(("" if position else skill.name).ljust(9) + " ", "accent"), example)
            )
    topics = listed([f"'help {skill.name}'" for skill in skills[:2]], "or")
    more = f"Say {topics} for more, 'undo' to take something back, and 'quit' to leave."
    return [*lines, line(Span(more, "faint"))]


def _in_full(skill: Skill) -> list[Line]:
    lines = [line(Span(skill.summary, "strong"))]
    for action in skill.actions:
        if action.examples:
            lines.append(line(Span(action.summary, "faint")))
            lines += [line("  ", example) for example in action.examples]
    return lines
