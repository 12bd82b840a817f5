"""Runners for the checker: worker processes with budgets, and a cache of their results."""
