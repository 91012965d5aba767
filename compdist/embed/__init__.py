"""Sentences to vectors, with a model that runs on this machine. It needs the extra `meaning`."""
