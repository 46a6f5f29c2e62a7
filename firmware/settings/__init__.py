"""What the player has chosen. This is in memory only at start-up and on the settings screen."""
