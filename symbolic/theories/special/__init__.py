"""Gamma, beta, factorials, binomial coefficients and the error function."""
