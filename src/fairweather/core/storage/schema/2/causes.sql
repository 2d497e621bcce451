-- The request that this one followed from, as a new plan follows from an edit.
ALTER TABLE requests ADD COLUMN cause INTEGER REFERENCES requests;
CREATE INDEX requests_by_cause ON requests (cause) WHERE cause IS NOT NULL;

-- Format 1 did not record it, and took planning within 30 seconds of a request to be its doing.
UPDATE requests SET cause = id - 1 WHERE origin = 'planner' AND EXISTS (
    SELECT 1 FROM requests AS earlier WHERE earlier.id = requests.id - 1
        AND strftime('%s', requests.at) - strftime('%s', earlier.at) <= 30
);
