CREATE TABLE notices (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    key       TEXT NOT NULL UNIQUE, -- what it is about, so that nothing is told twice
    at        TEXT NOT NULL,
    title     TEXT NOT NULL DEFAULT '',
    text      TEXT NOT NULL,
    about     TEXT NOT NULL DEFAULT '', -- ids such as t4 or w1, for "snooze it"
    requested INTEGER NOT NULL DEFAULT 0 -- asked for at this time, so quiet hours don't hold it
);
CREATE INDEX notices_by_time ON notices (at);

-- The outbox: a channel is owed every recent notice after `settled` that is not in `sent`.
CREATE TABLE channels (
    key      TEXT PRIMARY KEY, -- "desktop", or a hash: an address may hold a password
    settled  INTEGER NOT NULL,
    failures INTEGER NOT NULL DEFAULT 0,
    error    TEXT,
    tried_at TEXT
);
CREATE TABLE sent (
    channel TEXT NOT NULL,
    notice  INTEGER NOT NULL,
    PRIMARY KEY (channel, notice)
) WITHOUT ROWID;
