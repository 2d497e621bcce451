"""Input and rendering. No rules live here."""
