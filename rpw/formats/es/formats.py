DAY = "j b"
DAY_AND_YEAR = "j b Y"
WEEKDAY_AND_DAY = "D j b"
