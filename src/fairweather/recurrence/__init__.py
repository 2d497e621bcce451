"""Repeat rules (RFC 5545) and the dates that they give."""
