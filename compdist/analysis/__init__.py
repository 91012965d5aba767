"""The stages of a comparison: load, plan, score, verdict, select, explain."""
