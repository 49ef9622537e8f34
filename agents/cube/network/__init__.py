"""The network that judges cubes: its inputs and symmetries, in NumPy and compiled."""
