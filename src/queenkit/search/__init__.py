"""Searches that list, find and complete solutions, and explain why there is none."""
