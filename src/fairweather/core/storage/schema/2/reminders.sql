-- By the clock of the time, so that what a wrong clock gave can be told from the rest.
ALTER TABLE reminded ADD COLUMN given_at TEXT;

-- A notice that is no longer true stays in the inbox, but is not sent.
ALTER TABLE notices ADD COLUMN topic TEXT; -- such as "slot t4"; the next of a topic supersedes it
ALTER TABLE notices ADD COLUMN superseded INTEGER NOT NULL DEFAULT 0;
CREATE INDEX standing_notices ON notices (topic) WHERE topic IS NOT NULL AND NOT superseded;

UPDATE notices SET topic = 'slot ' || about WHERE key LIKE 'plan:news:%' OR key LIKE 'plan:soon:%';
UPDATE notices SET topic = 'reminder ' || about WHERE key LIKE 'reminder %';
UPDATE notices SET superseded = 1
    WHERE topic IS NOT NULL AND id NOT IN (SELECT max(id) FROM notices GROUP BY topic);

-- Triggers, since a request, undo, sync and the planner can each make these changes.
CREATE TRIGGER supersede_reminder AFTER UPDATE OF due, snoozed_until, done_at, removed_at ON tasks
WHEN (old.due, old.snoozed_until, old.done_at, old.removed_at)
    IS NOT (new.due, new.snoozed_until, new.done_at, new.removed_at)
BEGIN
    UPDATE notices SET superseded = 1 WHERE topic = 'reminder t' || new.id AND NOT superseded;
END;
CREATE TRIGGER supersede_slot AFTER UPDATE OF planned, done_at, removed_at ON tasks
WHEN (old.planned, old.done_at, old.removed_at) IS NOT (new.planned, new.done_at, new.removed_at)
BEGIN
    UPDATE notices SET superseded = 1 WHERE topic = 'slot t' || new.id AND NOT superseded;
END;
