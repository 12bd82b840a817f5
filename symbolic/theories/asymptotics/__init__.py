"""Expansions with a remainder: O(…), o(…), or a series that is cut off by dots."""
