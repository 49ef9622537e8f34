"""How the Four in a Row agent teaches itself."""
