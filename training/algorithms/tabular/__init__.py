"""The algorithms that learn a table, with a value for each state and action."""
