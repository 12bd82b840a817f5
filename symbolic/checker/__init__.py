"""The schedule of stages, and the policy on what counts."""
