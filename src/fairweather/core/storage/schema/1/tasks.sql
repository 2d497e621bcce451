-- A due or start value is a day (2027-01-15), a floating time (2027-01-15T17:00:00) or an
-- instant with its zone (2027-01-15T16:00:00Z[Europe/Paris]). Other times are UTC stamps.
CREATE TABLE tasks (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    uid           TEXT NOT NULL UNIQUE,
    title         TEXT NOT NULL,
    notes         TEXT NOT NULL DEFAULT '',
    project       TEXT COLLATE NOCASE,
    tags          TEXT,    -- JSON list
    priority      INTEGER NOT NULL DEFAULT 4,
    parent        INTEGER REFERENCES tasks,
    due           TEXT,
    start         TEXT,    -- not to be begun before this
    repeat        TEXT,    -- JSON: rule, anchor, from_completion
    weather       TEXT,    -- JSON: the weather that it waits for, and where
    duration      INTEGER, -- minutes
    remind_before INTEGER, -- minutes
    snoozed_until TEXT,
    planned       TEXT,    -- JSON: start, end; derived by the planner
    slot_wishes   TEXT,    -- JSON: slots that the user rejected or pinned
    extras        TEXT,    -- JSON: imported fields that we don't model, by format
    created_at    TEXT NOT NULL,
    done_at       TEXT,
    changed_at    TEXT NOT NULL,
    removed_at    TEXT
);

-- '~' sorts after every digit and after 'T': a day's timed tasks, then the day's, then undated.
-- Project and tags are there so that a filtered view reads no row that it doesn't show.
CREATE INDEX open_tasks
    ON tasks (instr(coalesce(due, ''), 'Z') > 0, coalesce(due, '') || '~', priority, id, project, tags)
    WHERE removed_at IS NULL AND done_at IS NULL;
CREATE INDEX finished_tasks ON tasks (done_at) WHERE removed_at IS NULL AND done_at IS NOT NULL;
CREATE INDEX tasks_by_project ON tasks (project) WHERE project IS NOT NULL;
CREATE INDEX tasks_by_parent ON tasks (parent) WHERE parent IS NOT NULL;
CREATE INDEX weather_tasks ON tasks (id)
    WHERE removed_at IS NULL AND done_at IS NULL AND weather IS NOT NULL;
CREATE INDEX snoozed_tasks ON tasks (snoozed_until) WHERE snoozed_until IS NOT NULL;

-- The occurrences of repeating tasks that were finished or skipped.
CREATE TABLE occurrences (
    id          INTEGER PRIMARY KEY,
    task        INTEGER NOT NULL REFERENCES tasks,
    due         TEXT,
    closed_at   TEXT NOT NULL,
    skip_reason TEXT,
    changed_at  TEXT NOT NULL,
    removed_at  TEXT
);
CREATE INDEX occurrences_by_task ON occurrences (task);
CREATE INDEX occurrences_by_time ON occurrences (closed_at);

-- Removed tasks leave the word index, so that it can count a search's matches by itself.
CREATE VIEW kept_tasks AS SELECT id, title, notes, project, tags FROM tasks WHERE removed_at IS NULL;
CREATE VIRTUAL TABLE task_words USING fts5 (
    title, notes, project, tags,
    content = kept_tasks, content_rowid = id, columnsize = 0,
    tokenize = 'unicode61 remove_diacritics 2'
);
CREATE TRIGGER index_new_task AFTER INSERT ON tasks WHEN new.removed_at IS NULL BEGIN
    INSERT INTO task_words (rowid, title, notes, project, tags)
    VALUES (new.id, new.title, new.notes, new.project, new.tags);
END;
CREATE TRIGGER index_changed_task AFTER UPDATE OF title, notes, project, tags, removed_at ON tasks BEGIN
    INSERT INTO task_words (task_words, rowid, title, notes, project, tags)
    SELECT 'delete', old.id, old.title, old.notes, old.project, old.tags WHERE old.removed_at IS NULL;
    INSERT INTO task_words (rowid, title, notes, project, tags)
    SELECT new.id, new.title, new.notes, new.project, new.tags WHERE new.removed_at IS NULL;
END;
