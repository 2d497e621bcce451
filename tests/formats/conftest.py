import itertools

import pytest

from fairweather.tasks.store import KEPT, TaskStore
from fairweather.transfer.actions import Choices, export_all, import_file
from tests.support.users import User, environment


class Folder:
    """One person's Fairweather, with files going in and out."""

    def __init__(self, path, clock):
        path.mkdir()
        self.path = path
        self.user = User(environment(path / "fairweather"), clock)

    def take(self, file, **choices):
        return import_file(self.user.wiring, file, Choices(**choices), lambda *_: None)

    def read(self, name, text, **choices):
        file = self.path / name
        file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return self.take(file, **choices)

    def export(self, format_name):
        """The text, and what was said to be lost."""
        pieces = []
        with self.user.context() as ctx:
            losses = export_all(ctx, format_name, pieces.append)
        return "".join(pieces), "\n".join(span.text for line in losses for span in line)

    def add(self, **fields):
        with self.user.context() as ctx, ctx.journal.writing():
            return TaskStore(ctx).add(**fields)

    def query(self, query):
        with self.user.context() as ctx:
            return [tuple(row) for row in ctx.db.execute(query)]

    @property
    def tasks(self):
        with self.user.context() as ctx:
            return TaskStore(ctx).where(f"{KEPT} ORDER BY id")

    @property
    def titles(self):
        return [task.title for task in self.tasks]

    def __getitem__(self, title):
        return next(task for task in self.tasks if task.title == title)


@pytest.fixture
def new_folder(tmp_path, clock):
    numbers = itertools.count()
    return lambda: Folder(tmp_path / f"folder{next(numbers)}", clock)


@pytest.fixture
def here(new_folder):
    return new_folder()
