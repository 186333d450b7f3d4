"""The files that Bedroll reads and writes for people."""
