"""Scoring summaries against references, and comparing methods fairly."""
