"""The cache, worker processes and Dask."""
