"""Many sampled runs of a journey."""
