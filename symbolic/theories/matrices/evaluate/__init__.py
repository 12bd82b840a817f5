"""Matrices in worlds."""
