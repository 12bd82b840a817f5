"""The hyperbolic functions and their inverses."""
