"""Choosing slots, and keeping them fresh."""
