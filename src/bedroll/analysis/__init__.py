"""Odds, the planner and simulation: the same steps that are played, at other tables."""
