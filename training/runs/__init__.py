"""A run: it drives the episodes, pauses between them, and measures and records the result."""
