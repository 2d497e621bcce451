"""How people ask for watches, and change them."""
