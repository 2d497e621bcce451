"""What belongs to no one skill: follow-ups, joined requests, answers and guesses."""
