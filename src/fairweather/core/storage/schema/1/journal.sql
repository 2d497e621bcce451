CREATE TABLE requests (
    id      INTEGER PRIMARY KEY,
    at      TEXT NOT NULL,
    origin  TEXT NOT NULL,
    summary TEXT NOT NULL DEFAULT '',
    -- done: undo may reverse it. undone: redo may. dropped and final: neither may.
    state   TEXT NOT NULL
);
CREATE INDEX requests_by_state ON requests (state);

CREATE TABLE changes (
    id      INTEGER PRIMARY KEY,
    request INTEGER NOT NULL REFERENCES requests,
    entity  TEXT NOT NULL,
    row     NOT NULL,
    field   TEXT NOT NULL,
    old,
    new
);
CREATE INDEX changes_by_request ON changes (request);
