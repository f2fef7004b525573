"""The file in which a campaign moves to another site, and the one in which a person takes their own data."""
