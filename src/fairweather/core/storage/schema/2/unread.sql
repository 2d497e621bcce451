-- The page shows a notice until it is marked as read. Those from before this count as read.
ALTER TABLE notices ADD COLUMN seen INTEGER NOT NULL DEFAULT 0;
UPDATE notices SET seen = 1;
CREATE INDEX unread_notices ON notices (id) WHERE NOT seen AND NOT superseded;
