"""The values of sums and series."""
