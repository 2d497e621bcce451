"""Turns the words for a place into coordinates and a time zone."""
