"""The parts of a simulation: a journey file, one run of it, and what many runs come to."""
