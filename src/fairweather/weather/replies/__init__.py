"""Answers about the weather, in words, tables and data."""
