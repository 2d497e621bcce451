CREATE TABLE trips (
    id         INTEGER PRIMARY KEY,
    place      TEXT NOT NULL, -- a place's ref
    first_day  TEXT NOT NULL,
    last_day   TEXT NOT NULL,
    changed_at TEXT NOT NULL,
    removed_at TEXT
);
