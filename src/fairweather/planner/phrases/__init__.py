"""How people speak of plans, free hours and trips."""
