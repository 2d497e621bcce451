"""Which place has the best weather."""
