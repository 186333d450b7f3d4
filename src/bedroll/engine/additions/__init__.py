"""Adding kinds of rest and activities to any game."""
