"""Block matrices, and products entry by entry."""
