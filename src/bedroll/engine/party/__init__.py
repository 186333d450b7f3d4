"""The sheets, stock and fields that every game's party has."""
