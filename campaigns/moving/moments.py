"""Dates as forums, chats and spreadsheets write them, in English and in Spanish."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Literal, TypeAlias

from rules.core.typed import fold

Order: TypeAlias = Literal["day", "month"]

_MONTHS = (
    "january enero|february febrero|march marzo|april abril|may mayo|june junio|july julio|august agosto"
    "|september septiembre setiembre sept|october octubre|november noviembre|december diciembre"
)
MONTHS = {
    spelling: number
    for number, names in enumerate(_MONTHS.split("|"), 1)
    for name in names.split()
    for spelling in (name, name[:3])
}
_WEEKDAYS = (
    "monday tuesday wednesday thursday friday saturday sunday lunes martes miercoles jueves viernes sabado domingo"
)
WEEKDAYS = {name[:length] for name in _WEEKDAYS.split() for length in (3, 4, 5, None)}
FILLERS = {"at", "on", "the", "of", "de", "del", "el", "a", "la", "las", "st", "nd", "rd", "th", "o", "h", "t"}
HOURS_AHEAD = {"z": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "est": -5, "edt": -4, "pst": -8, "pdt": -7}
CLOCK = re.compile(
    r"(?<![\d:])(\d\d?)[:h](\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([ap])\.? ?m\b\.?)?"
    rf"(?: ?\(?({'|'.join(HOURS_AHEAD)})\b\)?)?(?: ?([+-])(\d\d?)(?::?(\d\d))?(?![\d/.-]))?"
)
DOTTED_CLOCK = re.compile(r"(?<= )(\d\d?)\.(\d\d)(?:\.\d\d)?(?=$| ?[ap]\.? ?m)")
SPREADSHEET_EPOCH = datetime(1899, 12, 30)


@dataclass(frozen=True)
class Written:
    """A date, as each order of day and month would read it. It has no zone unless it names one."""

    day: datetime | None
    month: datetime | None

    def at(self, order: Order, zone: tzinfo) -> datetime | None:
        moment = self.day if order == "day" else self.month
        return moment and moment.replace(tzinfo=moment.tzinfo or zone).astimezone(UTC)


def written(text: str) -> Written | None:
    text = fold(text).lstrip("'") if len(text) < 80 else ""
    readings = [_read(text, order) for order in ("day", "month")]
    day, month = (moment if moment and 1970 < moment.year < 2200 else None for moment in readings)
    return Written(day, month) if day or month else None


def order_of(dates: Sequence[Written]) -> Order | None:
    """None if the dates would read differently each way, and none of them settles it."""
    for date in dates:
        if not (date.day and date.month):
            return "day" if date.day else "month"
    return "day" if all(date.day == date.month for date in dates) else None


def _read(text: str, order: str) -> datetime | None:
    try:
        if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):
            return SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
        if found := re.fullmatch(r"(\d{9,10})(?:\d{3})?(?:\.\d+)?", text):  # Unix seconds or milliseconds
            return datetime.fromtimestamp(int(found[1]), UTC)
        if re.fullmatch(r"\d{8}t\d{4,6}z?", text):
            return datetime.fromisoformat(text.upper())
        text = DOTTED_CLOCK.sub(r"\1:\2", text)
        clock = CLOCK.search(text)
        day = _day(CLOCK.sub(" ", text, count=1), order)
        return _timed(day, clock) if clock else day
    except ValueError:
        return None


def _day(text: str, order: str) -> datetime:
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in FILLERS]
    numbers = re.findall(r"\d+", re.sub(r"\b(\d{4})(\d\d)(\d\d)\b", r"\1 \2 \3", text))
    if words and words[0] in WEEKDAYS and (len(words) > 1 or len(numbers) == 3):  # "mar" is Tuesday, and March
        del words[0]
    if len(words) == 1 and words[0] in MONTHS:
        day, year = numbers[::-1] if numbers and len(numbers[0]) == 4 else numbers
        month = str(MONTHS[words[0]])
    elif words:
        raise ValueError(text)
    elif numbers and len(numbers[0]) == 4:
        year, month, day = numbers
    else:
        day, month, year = numbers
        day, month = (day, month) if order == "day" else (month, day)
    # Noon, so that a bare date is the same day for readers in other zones.
    return datetime.strptime(f"{year} {month} {day} 12", f"{'%y' if len(year) == 2 else '%Y'} %m %d %H")


def _timed(day: datetime, clock: re.Match[str]) -> datetime:
    hour, minute, second, half, named, sign, hours, minutes = clock.groups()
    ahead = timedelta(hours=HOURS_AHEAD.get(named, 0))
    if sign:
        ahead += timedelta(hours=int(sign + hours), minutes=int(sign + (minutes or "0")))
    return day.replace(
        hour=int(hour) % 12 + 12 * (half == "p") if half and int(hour) <= 12 else int(hour),
        minute=int(minute),
        second=int(second or 0),
        tzinfo=timezone(ahead) if named or sign else None,
    )
