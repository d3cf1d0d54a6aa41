"""Times of day and their zones, which matter only where they move a record to another day."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, timezone, tzinfo

from visualizer.errors import CellError, InputError
from visualizer.wording import near_misses, quoted

_CLOCK = re.compile(r"(?:T|,? +(?:at )?)\d{1,2}:\d\d.*|(?<=\d{8})T\d{4,6}(?:Z|[+-]\d\d:?\d*)?")
# SAS and web servers join the time on with a colon: 17FEB2023:10:15:00.
_DATE_BEFORE_COLON = re.compile(r"\d\d?[-/]?[A-Za-z]{3}[-/]?\d{2,4}(?=:\d)")
_CLOCK_PARTS = (
    r"(?i)\D*(?P<hour>\d\d?):?(?P<minute>\d\d)(?::?\d\d(?:[.,]\d+)?)? *(?:(?P<half>[ap])\.?m\b\.?)? *(?P<zone>.*)"
)
_OFFSET = r"(?i)(?:UTC|GMT)? ?([+-])(\d\d?):?(\d\d)?(?: ?[(\[A-Z].*)?|Z(?:\[.*)?|UTC|GMT"
_ZONE_NAME = r"[A-Z]{3,5}|[A-Za-z]+/[\w/]+"


def without_clock(text: str) -> str:
    """The date as written."""
    if text[13:14] == ":" and text[10] in "T " and text[9].isdecimal():
        return text[:10]
    if ":" not in text and "T" not in text:
        return text
    match = _DATE_BEFORE_COLON.match(text)
    return match[0] if match else _CLOCK.sub("", text)


def find_zone(name: str) -> tzinfo:
    """The zone that --time-zone names."""
    import zoneinfo

    try:
        return zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        known = sorted(zoneinfo.available_timezones())
    place = name.casefold().replace(" ", "_")
    close = [zone for zone in known if place in (zone.casefold(), zone.casefold().rpartition("/")[2])]
    close = close or near_misses(name, known, 0.8)
    hint = f"Did you mean {close[0]}?" if close else "Give a name such as America/New_York, Europe/Paris or UTC."
    raise InputError(f"`--time-zone`: {quoted(name)} is not a time zone. {hint}")


def _clock(text: str) -> re.Match[str] | None:
    return re.fullmatch(_CLOCK_PARTS, text[len(without_clock(text)) :].strip())


def _offset(zone: str) -> timedelta | None:
    if not (match := re.fullmatch(_OFFSET, zone)):
        return None
    return timedelta(hours=int(match[2] or 0), minutes=int(match[3] or 0)) * (-1 if match[1] == "-" else 1)


def zones_in(texts: Iterable[str]) -> list[str]:
    """The zones that these times are written in, with '' for a time that has none."""
    written = [clock["zone"] for clock in map(_clock, texts) if clock]
    zones = [zone if re.fullmatch(_OFFSET, zone) or re.fullmatch(_ZONE_NAME, zone) else "" for zone in written]
    return list(dict.fromkeys("UTC" if _offset(zone) == timedelta(0) else zone for zone in zones))


def day_in_zone(day: date, text: str, zone: tzinfo) -> date:
    """The day in `zone` of the time `text`, whose written date is `day`. A time with no zone is taken to be there."""
    clock = _clock(text)
    if not clock or not clock["zone"]:
        return day
    hour = int(clock["hour"])
    if clock["half"]:
        hour = hour % 12 + (12 if clock["half"] in "pP" else 0)
    written = datetime.combine(day, time()) + timedelta(hours=hour, minutes=int(clock["minute"]))
    if (offset := _offset(clock["zone"])) is not None:
        return written.replace(tzinfo=timezone(offset)).astimezone(zone).date()
    if "/" in clock["zone"]:
        try:
            return written.replace(tzinfo=find_zone(clock["zone"])).astimezone(zone).date()
        except InputError:
            pass
    # Short names are not unique (CST is Chicago's and China's), so only the zone's own are trusted.
    if clock["zone"] in (zone.tzname(written.replace(month=month, day=1)) for month in (1, 7)):
        return day
    raise CellError(
        f"is in a zone, {quoted(clock['zone'])}, that cannot be turned into {zone}. Write it as an offset, such as "
        "-05:00, or leave `--time-zone` out."
    )
