"""Official warnings, as their issuers word them."""
