"""What a game provides, and the `Rest` and `Draft` that its functions are given."""
