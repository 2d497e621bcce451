"""The places that a ranking may compare."""
