"""Each view gathers what one template shows. None of them changes anything."""
