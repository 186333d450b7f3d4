"""The campaign file: its database, its journal and the state in each entry."""
