"""When and where the user is free."""
