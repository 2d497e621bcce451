"""The database, its journal and backups, and the cache."""
