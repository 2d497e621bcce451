"""What finishing, skipping or missing an occurrence does to a repeating task."""
