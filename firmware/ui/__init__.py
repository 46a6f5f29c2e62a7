"""Drawing and sound that the shell and the games share."""
