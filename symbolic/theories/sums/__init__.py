"""Sums, products, series and extrema over an index."""
