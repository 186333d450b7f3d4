"""Cells, dice, the clock, steps and the table. Nothing here knows of parties or rests."""
