"""The JSON API, as plain functions. Each module lists its own in `ENDPOINTS`.

A module may also have a `prepare(agents)`, which the factory calls to load files and plan warm-ups.
"""
