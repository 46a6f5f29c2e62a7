"""What a program of one's own has of the firmware, without the shell."""
