"""Adapters for other frameworks, one module each. A module imports only its own framework."""
