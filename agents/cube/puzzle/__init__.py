"""The cube itself: its geometry, states, moves, stickers and pieces."""
