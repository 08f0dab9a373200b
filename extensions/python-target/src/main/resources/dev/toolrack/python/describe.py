# Turns the docstring, type hints and defaults of main into a description and a JSON Schema.
# Evaluated after driver.py and arguments.py, whose globals it shares.
import collections.abc
import re
import types
import typing

SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
LISTS = (list, collections.abc.Sequence, collections.abc.Iterable, collections.abc.Collection)
DICTS = (dict, collections.abc.Mapping)
PARAMETER_HEADINGS = ("args", "arguments", "parameters", "params", "keyword args")
OTHER_HEADINGS = ("returns", "return", "raises", "yields", "example", "examples")
# The format "time" would demand seconds and an offset, which few times of day have.
TIME = r"^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d+)?)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)?$"
STANDARD = {
    "date": {"type": "string", "format": "date"},
    "datetime": {"type": "string", "format": "date-time"},
    "time": {"type": "string", "pattern": TIME, "examples": ["09:30"]},
    "timedelta": {"type": "string", "format": "duration", "examples": ["P1DT2H30M"]},
    "Decimal": {"type": "number"},
    "UUID": {"type": "string", "format": "uuid"},
    "ZoneInfo": {"type": "string", "examples": ["Europe/Oslo"]},
}
VARIABLE_KEYWORDS = 0x08  # CO_VARKEYWORDS


class NoJsonForm(Exception):
    pass


def schema_of(hint, within=()):
    origin, parts = typing.get_origin(hint) or hint, typing.get_args(hint)
    if hint is typing.Any or hint is object:
        return {}
    if isinstance(hint, typing.TypeAliasType) and hint not in within:
        return schema_of(hint.__value__, (*within, hint))
    if hasattr(hint, "__supertype__"):
        return schema_of(hint.__supertype__, within)
    if origin is typing.Annotated:
        notes = [note for note in parts[1:] if isinstance(note, str)]
        return schema_of(parts[0], within) | ({"description": " ".join(notes)} if notes else {})
    if origin in (typing.Required, typing.NotRequired, typing.Final) and parts:
        return schema_of(parts[0], within)
    if type(hint).__name__ == "InitVar":
        return schema_of(hint.type, within)
    if origin is typing.Literal and all(type(value) in SCALARS for value in parts):
        return one_of(parts)
    if name := standard_name(hint):
        return dict(STANDARD[name[1]])
    if is_enum(hint):
        values = [member.value for member in hint]
        if not values or not all(type(value) in SCALARS for value in values):
            raise NoJsonForm(f"{hint.__name__}, an enum whose values are not text or numbers")
        return one_of(values)
    if is_dataclass(hint):
        return dataclass_schema(hint, within)
    if origin is typing.Union or origin is types.UnionType:
        choices = [schema_of(part, within) for part in parts]
        if all(list(choice) == ["type"] and type(choice["type"]) is str for choice in choices):
            return {"type": list(dict.fromkeys(choice["type"] for choice in choices))}
        return {"anyOf": choices}
    if hint is None or type(hint) is type and hint in SCALARS:
        return {"type": SCALARS[hint or type(None)]}
    if origin in LISTS:
        return {"type": "array"} | ({"items": schema_of(parts[0], within)} if parts else {})
    if origin in DICTS and (not parts or parts[0] is str):
        values = {"additionalProperties": schema_of(parts[1], within)} if parts else {}
        return {"type": "object"} | values
    if origin in DICTS and (is_enum(parts[0]) or standard_name(parts[0])):
        keys, values = schema_of(parts[0], within), schema_of(parts[1], within)
        if keys["type"] == "string":
            return {"type": "object", "propertyNames": keys, "additionalProperties": values}
    if typing.is_typeddict(hint) and hint not in within:
        hints = typing.get_type_hints(hint, include_extras=True)
        members = {name: schema_of(each, (*within, hint)) for name, each in hints.items()}
        # __required_keys__ misses a marker that was written inside a string.
        marks = {name: typing.get_origin(each) for name, each in hints.items()}
        required = [
            name
            for name, mark in marks.items()
            if mark is typing.Required
            or (mark is not typing.NotRequired and name in hint.__required_keys__)
        ]
        return {"type": "object", "properties": members, "required": required}
    raise NoJsonForm(getattr(origin, "__name__", repr(hint)))


def one_of(values):
    kinds = list(dict.fromkeys(SCALARS[type(value)] for value in values))
    return {"type": kinds[0] if len(kinds) == 1 else kinds, "enum": list(values)}


def dataclass_schema(kind, within):
    if kind in within:
        raise NoJsonForm(f"{kind.__name__} that holds itself")
    hints, fields = typing.get_type_hints(kind, include_extras=True), constructor_fields(kind)
    properties = {name: schema_of(hints[name], (*within, kind)) for name in fields}
    for name, field in fields.items():
        add_default(properties[name], field.default)
    schema = {"type": "object", "properties": properties}
    if required := [name for name, field in fields.items() if is_required(field)]:
        schema["required"] = required
    return schema | {"additionalProperties": False}


def read_docstring(text):
    """Returns the prose, and each parameter's description in Google, NumPy or Sphinx style."""
    lines = text.replace("\xa0", " ").expandtabs().strip().splitlines()
    prose, notes = [], {}
    section, name, entry_indent, numpy = "prose", None, None, False
    for line, following in zip(lines, lines[1:] + [""]):
        words, indent = line.strip(), len(line) - len(line.lstrip())
        heading = words.lower().removesuffix(":")
        underlined = re.fullmatch(r"-{3,}", following.strip())
        field = re.fullmatch(r":(\w+)([^:]*):(.*)", words)
        if heading in PARAMETER_HEADINGS + OTHER_HEADINGS and (words[-1] == ":" or underlined):
            section = "parameters" if heading in PARAMETER_HEADINGS else "other"
            name, entry_indent, numpy = None, None, bool(underlined)
        elif field and field[3][:1] != "`":
            section, name = "other", None
            if field[1] in ("param", "arg") and field[2].split():
                name = field[2].split()[-1]
                notes[name] = [field[3].strip()]
        elif section == "prose":
            prose.append(words)
        elif not words or re.fullmatch(r"-{3,}", words):
            continue
        elif section == "parameters" and (entry_indent is None or indent <= entry_indent):
            entry = re.fullmatch(r"(?:- )?(\w+) *(?:\(.*?\))? *(?:[:-](.*))?", words)
            name, entry_indent = entry and entry[1], indent
            if name:
                notes[name] = [] if numpy else [(entry[2] or "").strip()]
        elif name:
            notes[name].append(words)
    paragraphs = re.split(r"\n{2,}", "\n".join(prose).strip())
    description = "\n\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)
    return description, {name: " ".join(words).strip() for name, words in notes.items()}


def is_json(value):
    if type(value) is list:
        return all(map(is_json, value))
    if type(value) is dict:
        return all(type(key) is str and is_json(each) for key, each in value.items())
    return type(value) in SCALARS and (type(value) is not float or value - value == 0)


def takes_null(schema):
    return "null" in schema.get("type", "") or any(map(takes_null, schema.get("anyOf", ())))


def lists(schema, value):
    choices = schema.get("anyOf", ())
    return value in schema.get("enum", ()) or any(lists(choice, value) for choice in choices)


def add_default(schema, default):
    """A default that is left out here still applies, when Python makes the call without it.

    A date is left out because it may be date.today(), which the schema would fix for ever.
    """
    if is_enum(type(default)):
        if lists(schema, default.value):
            schema["default"] = default.value
    elif takes_null(schema) if default is None else is_json(default):
        schema["default"] = default


def input_schema(main, notes):
    while hasattr(main, "__wrapped__"):
        main = main.__wrapped__
    if not isinstance(main, types.FunctionType):
        raise Refusal("main is not a plain function. Write it with def, or give a schema.")
    code = main.__code__
    place = f"line {code.co_firstlineno}"
    if code.co_posonlyargcount:
        raise Refusal(f"{place}: main gets its arguments as keywords. Remove the / from it.")
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    defaults = dict(zip(reversed(names[: code.co_argcount]), reversed(main.__defaults__ or ())))
    defaults |= main.__kwdefaults__ or {}
    hints = typing.get_type_hints(main, include_extras=True)
    if names in (("args",), ("params",)) and names[0] not in hints and not notes:
        raise Refusal(f"{place}: main gets each argument as a keyword. Write main(**{names[0]}).")
    properties = {}
    for name in names:
        try:
            schema = properties[name] = schema_of(hints.get(name, typing.Any))
        except NoJsonForm as e:
            raise Refusal(
                f"{place}: {name} cannot be a {e}, since arguments arrive as JSON. Use str, int,"
                " float, bool, list, dict, Literal, a date, an enum, a dataclass, a TypedDict or a"
                " union, or give a schema."
            ) from None
        if notes.get(name):
            schema.setdefault("description", notes[name])
        if name in defaults:
            add_default(schema, defaults[name])
    schema = {"type": "object", "properties": properties}
    if required := [name for name in names if name not in defaults]:
        schema["required"] = required
    return schema | {"additionalProperties": bool(code.co_flags & VARIABLE_KEYWORDS)}


@job
def describe(code, needs_schema):
    module = load(code)
    description, notes = read_docstring(module.main.__doc__ or "")
    described = {"description": description or read_docstring(module.__doc__ or "")[0]}
    if needs_schema:
        described["inputSchema"] = input_schema(module.main, notes)
    return to_json(described)
