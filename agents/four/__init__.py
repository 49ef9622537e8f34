"""Four in a Row: the board, the network that judges it, and the search."""
