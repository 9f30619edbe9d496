"""Text to boards and back, with a file for each family of notations."""
