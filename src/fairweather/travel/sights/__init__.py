"""Things to do in a place."""
