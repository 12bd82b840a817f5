"""Where derivations come from."""
