"""Weather conditions in words."""
