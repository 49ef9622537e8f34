"""The searches that a network guides, and the agents that pair the two."""
