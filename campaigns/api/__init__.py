"""The REST API: each operation reads its input, calls one command or query, and gives a record."""
