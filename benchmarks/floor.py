"""The least that a Python and SQLite to-do command can cost.

floor.py DATABASE add|list|search|done [ARGUMENT]
"""

import sqlite3
import sys

db = sqlite3.connect(sys.argv[1])
operation, argument = sys.argv[2], " ".join(sys.argv[3:])
db.executescript("""PRAGMA journal_mode=WAL;
CREATE TABLE IF NOT EXISTS t(
    id INTEGER PRIMARY KEY, title TEXT, due TEXT, pri INT, done INT DEFAULT 0);
CREATE INDEX IF NOT EXISTS nxt ON t(done, due IS NULL, due, pri);""")
query, values = {
    "add": ("INSERT INTO t(title, due, pri) VALUES (?, '2027-03-01', 2)", [argument]),
    "list": (
        "SELECT id, title, due FROM t WHERE done=0 ORDER BY due IS NULL, due, pri LIMIT 20",
        [],
    ),
    "search": ("SELECT id, title, due FROM t WHERE +done=0 AND title LIKE ?", [f"%{argument}%"]),
    "done": ("UPDATE t SET done=1 WHERE id=?", [argument]),
}[operation]
with db:
    for row in db.execute(query, values):
        print(*row)
db.close()
