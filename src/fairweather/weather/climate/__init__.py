"""Typical weather, month by month: measured normals where there are any, else the archive."""
