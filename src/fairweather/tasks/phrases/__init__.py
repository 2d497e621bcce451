"""How people speak of their tasks."""
