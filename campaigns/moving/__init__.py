"""Reads what people bring from elsewhere: an old thread, or a sheet. Nothing here touches the database."""
