"""Answering other agents in plain words, over the A2A protocol."""
