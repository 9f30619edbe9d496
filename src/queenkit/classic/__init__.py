"""The textbook methods in plain Python, written to be read."""
