"""What turns input into moves and draws a position, for any game."""
