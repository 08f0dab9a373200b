# Takes the place of the standard zoneinfo, which reads files. The rules come from the JDK.
from __main__ import TIME_ZONES as _ask
from datetime import datetime, timedelta, tzinfo

__all__ = ["ZoneInfo", "ZoneInfoNotFoundError", "available_timezones", "TZPATH"]

TZPATH = ()
_EPOCH_DAY = datetime(1970, 1, 1).toordinal()


class ZoneInfoNotFoundError(KeyError):
    """No time zone has the key."""


def available_timezones():
    return set(_ask("keys").split())


def _seconds(moment):
    hours = (moment.toordinal() - _EPOCH_DAY) * 24 + moment.hour
    return hours * 3600 + moment.minute * 60 + moment.second


class ZoneInfo(tzinfo):
    # datetime compares and subtracts by the wall clock only when two zones are the same object.
    _instances = {}

    def __init_subclass__(cls):
        cls._instances = {}

    def __new__(cls, key):
        if key not in cls._instances:
            cls._instances[key] = cls.no_cache(key)
        return cls._instances[key]

    @classmethod
    def no_cache(cls, key):
        if not isinstance(key, str):
            raise TypeError(f"A time zone's key is a str, not {type(key).__name__}")
        zone = super().__new__(cls)
        zone._key = "".join(key)  # A plain str, also for the member of an enum.
        zone._kind = _ask("kind", zone._key)
        if not zone._kind:
            raise ZoneInfoNotFoundError(f"No time zone found with key {key}")
        return zone

    @classmethod
    def clear_cache(cls, *, only_keys=None):
        for key in list(cls._instances if only_keys is None else only_keys):
            cls._instances.pop(key, None)

    @property
    def key(self):
        return self._key

    def _at(self, question, moment):
        """A time without a date has an answer only in a zone that never changes."""
        if moment is not None:
            return _ask(question, self._key, _seconds(moment), moment.fold)
        return _ask(question, self._key, 0, 0) if self._kind == "fixed" else None

    def utcoffset(self, dt):
        offsets = self._at("offsets", dt)
        return offsets and timedelta(seconds=int(offsets.split()[0]))

    def dst(self, dt):
        offsets = self._at("offsets", dt)
        return offsets and timedelta(seconds=int(offsets.split()[1]))

    def tzname(self, dt):
        return self._at("name", dt)

    def fromutc(self, dt):
        if not isinstance(dt, datetime):
            raise TypeError("fromutc needs a datetime")
        if dt.tzinfo is not self:
            raise ValueError("fromutc needs a datetime whose tzinfo is this zone")
        offset, fold = map(int, _ask("from_utc", self._key, _seconds(dt)).split())
        return (dt + timedelta(seconds=offset)).replace(fold=fold)

    def __reduce__(self):
        return type(self), (self._key,)

    def __str__(self):
        return self._key

    def __repr__(self):
        return f"zoneinfo.ZoneInfo(key={self._key!r})"
