"""The search for a rest's best plans."""
