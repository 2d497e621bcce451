"""Unattended work: reminders, watches, the runner and delivery."""
