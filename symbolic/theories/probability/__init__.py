"""Expectations, probabilities, densities and the standard distributions."""
