-- What the user asked for. It is journalled, so undo works; the tables below it are not.
CREATE TABLE watches (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    action         TEXT NOT NULL,
    args           TEXT NOT NULL, -- JSON, with places looked up
    schedule       TEXT NOT NULL, -- JSON: see watches/schedule.py
    condition      TEXT,          -- JSON: its words, and the units that they were said in
    only_on_change INTEGER NOT NULL DEFAULT 0,
    paused         INTEGER NOT NULL DEFAULT 0,
    changed_at     TEXT NOT NULL,
    removed_at     TEXT
);

CREATE TABLE watch_runs (
    watch       INTEGER PRIMARY KEY REFERENCES watches,
    schedule    TEXT NOT NULL, -- the one that `due` and `next_run` were worked out from
    due         TEXT,          -- the run that is owed next; null once there is none
    next_run    TEXT,          -- the same, or later while a failed run waits for its retry
    last_run    TEXT,
    runs        INTEGER NOT NULL,
    last_result TEXT,
    told        TEXT,          -- JSON: the gist last reported, or the end of the episode warned of
    failures    INTEGER NOT NULL,
    error       TEXT
);

CREATE TABLE runner_state (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL -- JSON
) WITHOUT ROWID;

-- The reminders that were given or passed over, each named by its kind and the due value.
CREATE TABLE reminded (
    task     INTEGER NOT NULL,
    reminder TEXT NOT NULL,
    PRIMARY KEY (task, reminder)
) WITHOUT ROWID;

-- When to look at a task again, since its due value alone may not tell: it may be a repeat that
-- was left undone, or the clocks may be about to change.
CREATE TABLE next_reminders (
    task INTEGER PRIMARY KEY,
    at   TEXT NOT NULL
);
CREATE INDEX next_reminders_by_time ON next_reminders (at);

CREATE INDEX early_reminders
    ON tasks (instr(due, 'Z') > 0, julianday(substr(due, 1, 19)) - remind_before / 1440.0)
    WHERE removed_at IS NULL AND done_at IS NULL AND remind_before IS NOT NULL;
