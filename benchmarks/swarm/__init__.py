"""The game that benchmarks/sprites.py times."""
