"""How people ask about the weather."""
