"""Exact odds of one rest."""
