"""Leads for text that was translated or thoroughly reworded, found with a sentence model."""
