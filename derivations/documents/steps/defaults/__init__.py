"""The defaults on which a step could rest. The checker finds out whether it does."""
