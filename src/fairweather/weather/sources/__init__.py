"""Getting weather: from the cache, the providers in turn, or the archive."""
