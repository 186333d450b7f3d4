"""Wording that the front ends share."""
