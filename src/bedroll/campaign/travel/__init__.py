"""Playing a journey for real, a day at a time."""
