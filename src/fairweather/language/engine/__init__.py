"""Matches words against phrasing, and ranks the readings. It names no action."""
