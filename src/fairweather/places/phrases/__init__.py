"""How people name places."""
