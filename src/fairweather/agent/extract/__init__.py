"""Finding the tasks in a note or an email."""
