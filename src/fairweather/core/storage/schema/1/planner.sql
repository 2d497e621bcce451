-- What the planner has already said, in a reply or a notice, so that it doesn't nag.
CREATE TABLE remarks (
    key TEXT PRIMARY KEY,
    at  REAL NOT NULL
) WITHOUT ROWID;
