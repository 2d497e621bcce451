"""How people ask where to go and what to do there."""
