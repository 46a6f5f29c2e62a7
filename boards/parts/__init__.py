"""What the kinds of part in boards.kinds are made from. Desktop only."""
