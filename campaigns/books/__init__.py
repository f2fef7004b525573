"""A campaign as a book, for one reader. It is written a few posts at a time, so its size costs no memory."""
