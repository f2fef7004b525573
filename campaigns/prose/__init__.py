"""A post's words. Light markup is the one way in: pasted HTML is rewritten as markup, and read like typed text."""
