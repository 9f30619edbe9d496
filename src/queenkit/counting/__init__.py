"""Counting by joining half-boards, and the run loop that every count goes through."""
