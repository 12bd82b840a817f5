"""From the tokens of a formula to terms, with their source spans."""
