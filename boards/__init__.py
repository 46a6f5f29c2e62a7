"""One TOML profile for each build, and the code that turns one into a console."""
