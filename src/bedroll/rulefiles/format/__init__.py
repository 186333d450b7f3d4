"""Reading the YAML of a rule file into typed definitions."""
