"""Import and export of everything that Fairweather keeps."""
