"""The script language: reading it, and running it on a console."""
