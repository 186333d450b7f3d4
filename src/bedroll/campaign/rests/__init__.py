"""A campaign's open rest: beginning it, changing its plan, and following it with another."""
