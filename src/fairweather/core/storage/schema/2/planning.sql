-- One-off changes to the user's week. Rows that are not removed never overlap.
CREATE TABLE one_offs (
    id         INTEGER PRIMARY KEY,
    state      TEXT NOT NULL CHECK (state IN ('busy', 'away', 'free')),
    starts_at  TEXT NOT NULL,
    ends_at    TEXT NOT NULL,
    changed_at TEXT NOT NULL,
    removed_at TEXT
);

-- Every sitting of a job that was split, past ones too. The task's own slot is the next of them.
CREATE TABLE sittings (
    task      INTEGER NOT NULL,
    starts_at REAL NOT NULL,
    ends_at   REAL NOT NULL,
    PRIMARY KEY (task, starts_at)
) WITHOUT ROWID;

CREATE INDEX tasks_with_wishes ON tasks (id)
    WHERE removed_at IS NULL AND done_at IS NULL AND slot_wishes IS NOT NULL;
CREATE INDEX tasks_with_slots ON tasks (planned)
    WHERE removed_at IS NULL AND done_at IS NULL AND planned IS NOT NULL;
