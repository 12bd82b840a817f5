"""Named properties of functions: convex, smooth, Lipschitz, monotone."""
