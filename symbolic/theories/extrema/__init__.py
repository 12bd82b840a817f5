"""Suprema, infima, and the places where they are attained."""
