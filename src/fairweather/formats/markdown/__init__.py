"""Markdown checklists, and Obsidian's fields in them."""
