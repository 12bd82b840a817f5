"""Complex numbers and matrices: conjugates, real and imaginary parts, adjoints, commutators and states."""
