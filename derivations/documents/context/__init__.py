"""Scopes, the facts in force, and the choice of premises for a step."""
