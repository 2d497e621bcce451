"""One forecast model, its providers, and answers to weather questions."""
