"""Finding, checking and calling the skills that other packages add."""
