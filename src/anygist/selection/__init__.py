"""Budgets, and ways to choose sentences under one."""
