"""YAML and JSON text as plain data that remembers its lines."""
