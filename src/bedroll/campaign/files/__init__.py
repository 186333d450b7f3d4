"""The files around a campaign: its folder, imports and exports."""
