"""How each game is taught. One with recipes or settings of its own has a file of its name here."""
