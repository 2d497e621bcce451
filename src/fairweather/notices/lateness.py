"""How late is late, for reminders, reports and their delivery alike."""

from datetime import timedelta

LATE = timedelta(minutes=2)  # past this, a notice says so
STILL_WANTED = timedelta(hours=1)  # past this, it is no longer at the time that the user asked for
