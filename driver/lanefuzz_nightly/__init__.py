"""Nightly campaigns of lanefuzz: shards on Dask, a history in SQLite, and reports."""
