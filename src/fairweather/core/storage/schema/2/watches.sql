-- When a run was last tried, so that a failure under a clock that was ahead delays no later run.
ALTER TABLE watch_runs ADD COLUMN tried_at TEXT;
UPDATE watch_runs SET tried_at = last_run;

-- A warning's `told` is now a list (see watches/spells.py). The old one, an end, can't give it.
UPDATE watch_runs SET told = NULL
    WHERE watch IN (SELECT id FROM watches WHERE condition IS NOT NULL);
