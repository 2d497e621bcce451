"""The page: a thin caller of the same actions as the terminal."""
