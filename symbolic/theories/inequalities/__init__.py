"""Bounds from convexity, monotonicity and growth."""
