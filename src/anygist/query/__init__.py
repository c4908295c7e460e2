"""Turning any method's scores toward a question."""
