"""Moduli, signs, floors, maxima, indicators and cases."""
