"""How people ask for help, undo, settings and lessons."""
