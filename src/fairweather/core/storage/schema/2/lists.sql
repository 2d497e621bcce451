ALTER TABLE tasks ADD COLUMN deferred INTEGER;     -- 1 if it is out of view until its start
-- JSON: the UID of each task that it waits for, with the minutes to wait once that one is done.
-- By UID, since a sync may bring a task before the one that it waits for.
ALTER TABLE tasks ADD COLUMN blockers TEXT;
ALTER TABLE tasks ADD COLUMN later_reminders TEXT; -- JSON: the leads shorter than remind_before
ALTER TABLE tasks ADD COLUMN remind_every INTEGER; -- minutes, from its due time until it is done

-- As before, with two more columns that lists test without reading the row.
DROP INDEX open_tasks;
CREATE INDEX open_tasks ON tasks (
    instr(coalesce(due, ''), 'Z') > 0, coalesce(due, '') || '~', priority, id, project, tags,
    deferred, duration
) WHERE removed_at IS NULL AND done_at IS NULL;
CREATE INDEX open_projects ON tasks (project)
    WHERE removed_at IS NULL AND done_at IS NULL AND project IS NOT NULL;
CREATE INDEX starting_tasks ON tasks (start, deferred)
    WHERE removed_at IS NULL AND done_at IS NULL AND start IS NOT NULL;
CREATE INDEX waiting_tasks ON tasks (id, blockers)
    WHERE removed_at IS NULL AND done_at IS NULL AND blockers IS NOT NULL;

CREATE TABLE views (
    id         INTEGER PRIMARY KEY,
    key        TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    listing    TEXT NOT NULL, -- JSON: arguments of tasks.list
    changed_at TEXT NOT NULL,
    removed_at TEXT
);
