"""Fitting the default method to texts and their summaries."""
