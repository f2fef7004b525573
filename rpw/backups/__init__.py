"""The operator's copy of a whole site, which any later version restores into either database."""
