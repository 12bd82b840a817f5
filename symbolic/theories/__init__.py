"""One folder for each field of mathematics."""
