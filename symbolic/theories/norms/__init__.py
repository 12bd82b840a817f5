"""Norms beside the Euclidean one, and the inequalities of all norms and inner products."""
