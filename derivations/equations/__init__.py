"""A paper's displays for those who implement them: as SymPy, as NumPy, and as a test of their own code."""
