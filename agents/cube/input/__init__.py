"""From typed text, painted stickers or a camera's colours to a legal cube, or to why it isn't."""
