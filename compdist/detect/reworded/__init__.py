"""Leads for text that was reworded, found with no model."""
