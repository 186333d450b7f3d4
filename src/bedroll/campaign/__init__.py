"""The commands that every front end calls, and the journal that they write."""
