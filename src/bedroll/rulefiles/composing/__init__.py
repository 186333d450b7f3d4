"""Making one ordinary `Ruleset` from a game and some rule files. `compose.compose` is the way in."""
