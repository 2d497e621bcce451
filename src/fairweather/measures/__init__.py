"""What can be measured of the weather, and limits on it. It knows no provider's protocol."""
