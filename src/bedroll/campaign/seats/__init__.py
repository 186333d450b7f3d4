"""What each person at the table may see and do, and the plan that they make together."""
