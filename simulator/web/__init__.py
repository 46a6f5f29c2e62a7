"""The console in a browser: page/ is the case, and these modules run on its MicroPython."""
