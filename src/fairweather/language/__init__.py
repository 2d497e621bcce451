"""Reading plain English."""
