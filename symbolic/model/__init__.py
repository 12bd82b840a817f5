"""Derivations, evidence, doubts, verdicts and audits: data only."""
