"""Random variables and densities in worlds."""
