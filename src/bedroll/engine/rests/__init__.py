"""What a ruleset provides, and checking, playing and ending a rest."""
