"""Rounded decimals, percentages and physical units."""
