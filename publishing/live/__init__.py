"""Runs the course's own Python in the reader's browser, for the live demos, the practice and the drills."""
