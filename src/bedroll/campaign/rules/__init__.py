"""A campaign's rule files: adding, drafting, trying and comparing them."""
