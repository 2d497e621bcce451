"""The weather services, each read into the one forecast model."""
