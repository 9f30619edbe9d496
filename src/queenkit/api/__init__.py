"""The questions one can ask of a board. Each chooses an engine and verifies its answer."""
