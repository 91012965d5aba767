"""The stored fingerprints of a large collection, and the search for candidates in them."""
