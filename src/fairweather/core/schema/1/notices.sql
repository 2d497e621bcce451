CREATE TABLE notices (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    key       TEXT NOT NULL UNIQUE, -- what it is about, so that nothing is told twice
    at        TEXT NOT NULL,
    title     TEXT NOT NULL DEFAULT '',
    text      TEXT NOT NULL,
    requested INTEGER NOT NULL DEFAULT 0 -- asked for at this time, so quiet hours don't hold it
);
