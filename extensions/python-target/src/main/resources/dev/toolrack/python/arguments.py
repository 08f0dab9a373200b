# Turns JSON arguments into the dates, enums and dataclasses that the hints of main ask for.
# Evaluated after driver.py, whose globals it shares.
#
# Hints are taken apart without the typing module, which would be slow to import in every call.
JSON_TYPES = (str, int, float, bool, type(None), list, dict)
DURATION = r"^-?P(?=.)(?:(\d+)W)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$"
SEQUENCES = ("list", "Sequence", "Iterable", "Collection")
MAPPINGS = ("dict", "Mapping")


class Mismatch(Refusal):
    def __init__(self, path, wanted):
        where = "".join(f"[{step}]" if type(step) is int else f".{step}" for step in path)
        super().__init__(f"The argument {where[1:]} must be {wanted}.")


def _from_iso(kind, text):
    return kind.fromisoformat(text.upper())


def _from_duration(kind, text):
    import re

    parts = re.match(DURATION, text)
    if not parts:
        raise ValueError(text)
    weeks, days, hours, minutes, seconds = map(float, parts.groups("0"))
    length = kind(weeks=weeks, days=days, hours=hours, minutes=minutes, seconds=seconds)
    return -length if text.startswith("-") else length


def _from_text(kind, text):
    return kind(text)


# By the module and name of a class: how it is read, and what to say when it cannot be.
READERS = {
    ("datetime", "date"): (_from_iso, "a date, such as 2030-01-31"),
    ("datetime", "datetime"): (_from_iso, "a date and time, such as 2030-01-31T09:30:00Z"),
    ("datetime", "time"): (_from_iso, "a time, such as 09:30"),
    ("datetime", "timedelta"): (_from_duration, "a duration, such as P1DT2H30M"),
    ("decimal", "Decimal"): (_from_text, "a number"),
    ("uuid", "UUID"): (_from_text, "a UUID"),
    ("zoneinfo", "ZoneInfo"): (_from_text, "a time zone, such as Europe/Oslo"),
}


def standard_name(hint):
    """Returns the key of READERS for the class that is the hint, or else None."""
    for module, name in READERS:
        if module in sys.modules and hint is getattr(sys.modules[module], name, None):
            return module, name
    return None


def is_enum(hint):
    return "enum" in sys.modules and isinstance(hint, sys.modules["enum"].EnumType)


def is_dataclass(hint):
    return isinstance(hint, type) and hasattr(hint, "__dataclass_fields__")


def constructor_fields(kind):
    """Returns the fields that a dataclass is made from, by name. Those include each InitVar."""
    fields = kind.__dataclass_fields__.values()
    return {f.name: f for f in fields if f.init and f._field_type.name != "_FIELD_CLASSVAR"}


def is_required(field):
    return field.default is field.default_factory is sys.modules["dataclasses"].MISSING


def _origin_name(hint):
    if type(hint).__name__ == "UnionType":
        return "Union"
    return getattr(getattr(hint, "__origin__", hint), "__name__", "")


class Converter:
    """Leaves a value as it is where a hint is one that it does not know, or cannot be resolved."""

    def __init__(self, scope, argument_text):
        self.scope, self.argument_text = scope, argument_text
        self.resolved, self.exact = {}, None

    def arguments(self, main, arguments):
        for name, hint in getattr(main, "__annotations__", {}).items():
            if name in arguments and name != "return":
                arguments[name] = self.convert(hint, arguments[name], (name,))
        return arguments

    def bare(self, hint):
        """Returns the hint without quotes, aliases and markers."""
        if type(hint) is type:
            return hint
        if type(hint) is str:
            if hint not in self.resolved:
                self.resolved[hint] = object
                try:
                    self.resolved[hint] = self.bare(eval(hint, self.scope))
                except Exception:
                    pass  # Python itself does not mind, as for an import under TYPE_CHECKING.
            return self.resolved[hint]
        inner = {
            "ForwardRef": "__forward_arg__",
            "TypeAliasType": "__value__",
            "NewType": "__supertype__",
            "InitVar": "type",
            "_AnnotatedAlias": "__origin__",
        }.get(type(hint).__name__)
        if inner:
            return self.bare(getattr(hint, inner))
        if hasattr(hint, "__args__") and _origin_name(hint) in ("Required", "NotRequired", "Final"):
            return self.bare(hint.__args__[0])
        return type(None) if hint is None else hint

    def is_plain(self, hint, within=()):
        hint = self.bare(hint)
        if hint in JSON_TYPES or hint in within or _origin_name(hint) == "Literal":
            return True
        if standard_name(hint) or is_enum(hint) or is_dataclass(hint):
            return False
        typed_dict = hasattr(hint, "__required_keys__")
        parts = hint.__annotations__.values() if typed_dict else getattr(hint, "__args__", ())
        return all(self.is_plain(part, (*within, hint)) for part in parts)

    def convert(self, hint, value, path, choosing=False):
        """The schema checks plain values. They are checked here only to choose within a union."""
        if not choosing and (value is None or self.is_plain(hint)):
            return value
        hint = self.bare(hint)
        if name := standard_name(hint):
            return self.standard(hint, name, value, path)
        if is_enum(hint):
            for member in hint.__members__.values():
                if member.value == value and (type(member.value) is bool) == (type(value) is bool):
                    return member
            raise Mismatch(path, "one of " + ", ".join(repr(member.value) for member in hint))
        if is_dataclass(hint):
            fields = constructor_fields(hint)
            hints = {name: field.type for name, field in fields.items()}
            required = [name for name, field in fields.items() if is_required(field)]
            if type(value) is dict and not value.keys() <= hints.keys():
                raise Mismatch(path, "an object with only " + ", ".join(hints))
            return hint(**self.members(hints, required, value, path, choosing))
        if hasattr(hint, "__required_keys__"):
            hints = hint.__annotations__
            # __required_keys__ misses a marker that was written inside a string.
            required = [key for key in hint.__required_keys__ if "NotRequired" not in str(hints[key])]
            return self.members(hints, required if choosing else (), value, path, choosing)
        return self.generic(hint, value, path, choosing)

    def standard(self, kind, name, value, path):
        read, wanted = READERS[name]
        if name[0] == "decimal" and type(value) in (int, float):
            value = self.digits_at(path)
        try:
            if type(value) is str:
                return read(kind, value)
        except (ValueError, ArithmeticError, KeyError):
            pass
        raise Mismatch(path, wanted)

    def digits_at(self, path):
        """Returns a number as it was written, since a float has lost some of its digits."""
        if self.exact is None:
            as_text = type("AsText", (_Decoding,), {"parse_float": str})
            self.exact, _ = _json.make_scanner(as_text)(self.argument_text, 0)
        value = self.exact
        for step in path:
            value = value[step]
        return str(value)

    def members(self, hints, required, value, path, choosing):
        if type(value) is not dict:
            raise Mismatch(path, "an object")
        if missing := [name for name in required if name not in value]:
            raise Mismatch(path, "an object with " + ", ".join(missing))
        return {
            name: self.convert(hints.get(name, object), each, (*path, name), choosing)
            for name, each in value.items()
        }

    def generic(self, hint, value, path, choosing):
        origin, parts = _origin_name(hint), getattr(hint, "__args__", ())
        if origin == "Union":
            if value is not None:
                parts = [part for part in parts if part is not type(None)]
            if len(parts) == 1:
                return self.convert(parts[0], value, path, choosing)
            mismatches = []
            for part in parts:
                try:
                    return self.convert(part, value, path, True)
                except Mismatch as e:
                    mismatches.append(e)
            raise mismatches[0]
        if origin in SEQUENCES:
            if type(value) is not list:
                raise Mismatch(path, "an array")
            (item,) = parts or (object,)
            return [self.convert(item, each, (*path, i), choosing) for i, each in enumerate(value)]
        if origin in MAPPINGS:
            if type(value) is not dict:
                raise Mismatch(path, "an object")
            key, item = parts or (object, object)
            return {
                self.convert(key, name, (*path, name)): self.convert(item, each, (*path, name), choosing)
                for name, each in value.items()
            }
        if origin == "Literal" and value not in parts:
            raise Mismatch(path, "one of " + ", ".join(map(repr, parts)))
        if hint in JSON_TYPES and type(value) is not hint and (hint, type(value)) != (float, int):
            raise Mismatch(path, "null" if hint is type(None) else f"of type {hint.__name__}")
        return value
