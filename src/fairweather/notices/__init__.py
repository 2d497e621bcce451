"""Reminders, the inbox, and delivery to the desktop and elsewhere."""
