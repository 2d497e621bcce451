"""Ways to look over a long list: what to do next, a review, groups and saved views."""
