"""The process that works while the user is away, its installation and its health."""
