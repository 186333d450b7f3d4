"""Changes to a party outside a rest's rules, for campaigns and journeys alike."""
