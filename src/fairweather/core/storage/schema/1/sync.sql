-- The CalDAV task list that this database is paired with. One row at most.
CREATE TABLE sync_list (
    chosen_by TEXT NOT NULL,    -- the settings that led to it
    url       TEXT NOT NULL,
    name      TEXT NOT NULL,
    token     TEXT NOT NULL,    -- the server's changes were read up to here
    change    INTEGER NOT NULL  -- and the journal's up to here
);

-- Each resource in that list.
CREATE TABLE sync_links (
    name TEXT PRIMARY KEY,
    task INTEGER UNIQUE REFERENCES tasks, -- null for an event, or anything else that is no task
    etag TEXT NOT NULL,                   -- '' if it must be fetched again
    base TEXT,                            -- JSON: both sides as they were when last in step
    sent TEXT,                            -- JSON: the base, if a write with no answer arrived
    held INTEGER NOT NULL                 -- it vanished from the server, and the user is to decide
);
CREATE INDEX unsure_links ON sync_links (name) WHERE etag = '' AND NOT held;
CREATE INDEX held_links ON sync_links (name) WHERE held;

-- Tasks that may differ from their base.
CREATE TABLE sync_queue (
    task     INTEGER PRIMARY KEY REFERENCES tasks,
    refusals INTEGER NOT NULL DEFAULT 0
);

-- Tasks whose parent has not arrived.
CREATE TABLE sync_orphans (task INTEGER PRIMARY KEY REFERENCES tasks);

-- Occurrences that another app finished. What that means depends on what else it sent.
CREATE TABLE sync_finished (
    task INTEGER PRIMARY KEY REFERENCES tasks,
    due  TEXT NOT NULL,
    at   TEXT NOT NULL
);
