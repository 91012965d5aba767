"""Prose as words, each marked as running text, quotation or paratext."""
