"""CSV, as spreadsheets and other apps write it."""
