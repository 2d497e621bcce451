-- JSON: a report's lines with their lists, tables and charts (see core/layout.py). Null: plain text.
ALTER TABLE notices ADD COLUMN layout TEXT;
ALTER TABLE watch_runs ADD COLUMN last_layout TEXT;
