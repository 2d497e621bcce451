"""The to-do list: its rules, storage and actions."""
