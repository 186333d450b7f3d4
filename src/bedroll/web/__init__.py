"""The table page: parse, call, render."""
