"""`dotcade check`: what would go wrong with a maker's game on a board."""
