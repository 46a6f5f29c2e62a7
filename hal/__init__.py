"""What a console is made of: one contract for each part. Runs on the board."""
