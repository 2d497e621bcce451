"""The loop: understand a request, act on it, and remember the exchange."""
