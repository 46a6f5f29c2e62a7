"""One file for each language. To add one, copy en.py under its code, and translate it."""
