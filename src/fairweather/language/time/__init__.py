"""One grammar for days, times, ranges and repeats. Pure: text and a clock in, a value out."""
