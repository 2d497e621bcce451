"""The actions that list and rename projects and tags."""

from collections import Counter
from collections.abc import Mapping

from fairweather.core.actions import Nothing
from fairweather.core.context import Context
from fairweather.core.errors import FairweatherError
from fairweather.core.questions import MOST_CHOICES, Choice, NeedsAnswer, Question
from fairweather.core.replies import Result, Span, counted, line, one_line
from fairweather.tasks import labels
from fairweather.tasks.clauses import KEPT
from fairweather.tasks.manifest import Renaming
from fairweather.tasks.memory import TOUCHED
from fairweather.tasks.store import TaskStore
from fairweather.tasks.task import Task


def list_projects(ctx: Context, args: Nothing) -> Result:
    """A project's count takes in its sub-projects, as its list does."""
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for project, count in labels.project_counts(ctx).items():
        path = project.split(".")
        for name in filter(None, (".".join(path[: depth + 1]) for depth in range(len(path)))):
            counts[spellings.setdefault(name.casefold(), name)] += count
    return _listing(
        "projects", "#", counts, "No open task has a project. Try 'add milk +shopping'."
    )


def list_tags(ctx: Context, args: Nothing) -> Result:
    nothing = "No open task has a tag. Try 'add call Mom @phone'."
    return _listing("tags", "@", labels.tag_counts(ctx), nothing)


def rename_project(ctx: Context, args: Renaming) -> Result:
    store, old = TaskStore(ctx), _project_meant(ctx, labels.project_name(args["name"]))
    typed = _new_name(labels.project_name(args["to"]))
    respells = typed.casefold() == old.casefold()
    merges = not respells and store.exists(KEPT & labels.within(typed) & ~labels.within(old))
    new = typed if respells else labels.spelling(ctx, typed)
    tasks = store.select(KEPT & labels.within(old))
    depth = old.count(".") + 1
    names = {
        project: ".".join([new, *project.split(".")[depth:]])
        for project in {task.project or "" for task in tasks}
    }
    if not respells:
        names = {project: labels.spelling(ctx, name) for project, name in names.items()}
    renamed = [store.update(task, project=names[task.project or ""]) for task in tasks]
    return _renamed(ctx, f"Project #{old}", f"#{new}", merges, renamed)


def rename_tag(ctx: Context, args: Renaming) -> Result:
    store, old = TaskStore(ctx), labels.tag_name(args["name"])
    new = _new_name(labels.tag_name(args["to"]))
    if not (tasks := store.select(KEPT & labels.tagged(old))):
        raise FairweatherError(f"No task is tagged @{old}.")
    merges = new.casefold() != old.casefold() and labels.is_tag(ctx, new)

    def retagged(task: Task) -> Task:
        tags = (new if tag.casefold() == old.casefold() else tag for tag in task.tags)
        return store.update(task, tags=tuple({tag.casefold(): tag for tag in tags}.values()))

    return _renamed(ctx, f"Tag @{old}", f"@{new}", merges, list(map(retagged, tasks)))


def _project_meant(ctx: Context, name: str) -> str:
    """Part of a name is enough to look at a project, but not to rename it unasked."""
    found = labels.projects_named(ctx, name)
    if not found:
        raise FairweatherError(f"There is no project #{name}.")
    if found[0].casefold() == name.casefold():
        return found[0]
    choices = tuple(Choice(f"#{each}", args={"name": each}) for each in found[:MOST_CHOICES])
    text = f"Do you mean #{found[0]}?" if len(found) == 1 else "Which project do you mean?"
    raise NeedsAnswer(Question(text, choices))


def _new_name(typed: str) -> str:
    if not (name := one_line(typed)):
        raise NeedsAnswer(Question("What is the new name?", blank="to"))
    return name


def _renamed(ctx: Context, old: str, new: str, merges: bool, tasks: list[Task]) -> Result:
    ctx.memory[TOUCHED] = [task.id for task in tasks]
    verb = "merged into" if merges else "renamed to"
    said = line(f"{old} {verb} ", Span(new, "strong"), f" ({counted(len(tasks), 'task')}).")
    return Result({"tasks": [task.to_data(ctx.clock) for task in tasks]}, [said])


def _listing(kind: str, sign: str, counts: Mapping[str, int], nothing: str) -> Result:
    names = sorted(counts, key=lambda name: name.casefold().split("."))
    lines = [
        line(Span(sign + name, "accent"), "  ", Span(counted(counts[name], "task"), "faint"))
        for name in names
    ]
    data = {kind: [{"name": name, "open": counts[name]} for name in names]}
    return Result(data, lines or [line(nothing)])
