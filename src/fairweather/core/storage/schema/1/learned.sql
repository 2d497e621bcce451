CREATE TABLE learned (
    id         INTEGER PRIMARY KEY,
    kind       TEXT NOT NULL,
    key        TEXT NOT NULL,
    value      TEXT NOT NULL, -- JSON
    changed_at TEXT NOT NULL,
    removed_at TEXT,
    UNIQUE (kind, key)
);
