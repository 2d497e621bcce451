"""A place's typical year."""
