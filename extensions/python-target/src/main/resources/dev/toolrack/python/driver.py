# Evaluated in each fresh context before a script arrives. Each job answers "+" and its result, or
# "-" and a message. A script can tamper with all that is used here, but can only spoil its own
# result by doing so: nothing leaves the context except text, which the host parses again.
#
# Only built-in modules are imported. The json package would cost more than the context itself.
import _json
import _signal
import faulthandler
import marshal
import pwd
import sys
from _frozen_importlib_external import SourceFileLoader

FILE = "<tool>"
COMPILED = {}  # Module name to marshalled code, as Latin-1 text. The worker fills it in.
TIME_ZONES = None  # For zoneinfo.py. The worker sets it.
MARK = "\0decimal:%d:" % id(COMPILED)
_compile_module = SourceFileLoader.get_code


def _get_code(loader, name):
    code = COMPILED.get(name)
    return marshal.loads(code.encode("latin-1")) if code else _compile_module(loader, name)


SourceFileLoader.get_code = _get_code


def record_imports(zoneinfo_text):
    def get_code(loader, name):
        if name == "zoneinfo":
            code = compile(zoneinfo_text, "<zoneinfo>", "exec", dont_inherit=True)
        else:
            code = _compile_module(loader, name)
        COMPILED[name] = marshal.dumps(code).decode("latin-1")
        return code

    SourceFileLoader.get_code = get_code


def _forbid(module, *names):
    for name in names:
        def forbidden(*args, _name=name, **keywords):
            raise PermissionError(f"{_name} is not available in the sandbox")

        setattr(module, name, forbidden)


# GraalVM's policy allows these, but they reach past the context: to the worker's signals, threads
# and native memory, or to the host's user.
_forbid(_signal, "alarm", "setitimer", "signal", "raise_signal")
_forbid(faulthandler, "dump_traceback_later")
_forbid(pwd, "getpwuid", "getpwnam", "getpwall")
_forbid(__graalpython__, "storage_to_native_primitive", "create_arrow_py_capsule")


class Refusal(Exception):
    """A message for the author that needs no traceback."""


def _float(text):
    value = float(text)
    if value - value != 0:
        raise Refusal(f"A number in the arguments is too large for a Python float: {text}")
    return value


class _Decoding:
    strict = True
    object_hook = object_pairs_hook = None
    parse_int = int
    parse_float = parse_constant = staticmethod(_float)


def _duration(length):
    size = abs(length)
    days = f"{size.days}D" if size.days else ""
    seconds = f"{size.seconds % 60}.{size.microseconds:06}".rstrip("0").rstrip(".")
    counts = {"H": str(size.seconds // 3600), "M": str(size.seconds // 60 % 60), "S": seconds}
    clock = "".join(count + unit for unit, count in counts.items() if count != "0")
    return ("-P" if length.days < 0 else "P") + (days + (clock and "T" + clock) or "T0S")


def _plain(value):
    """Gives a JSON form to the standard types that have an obvious one."""
    kinds = {kind.__name__ for kind in type(value).__mro__}
    if "Decimal" in kinds and value.is_finite():
        return f"{MARK}{value}"
    if kinds & {"date", "time"}:
        return value.isoformat()
    if "timedelta" in kinds:
        return _duration(value)
    if kinds & {"UUID", "ZoneInfo"}:
        return str(value)
    if "Enum" in kinds:
        return value.value
    if hasattr(type(value), "__dataclass_fields__"):
        return {f.name: getattr(value, f.name) for f in sys.modules["dataclasses"].fields(value)}
    raise TypeError(f"the result holds a {type(value).__name__}, which JSON cannot hold")


def _with_plain_keys(value):
    """The encoder asks _plain about values only, and refuses a date or an enum as a key."""
    if isinstance(value, dict):
        keys = map(_with_plain_keys, value)
        keys = [key.removeprefix(MARK) if type(key) is str else key for key in keys]
        if any(isinstance(key, (list, dict)) for key in keys):
            raise TypeError("the result has a key that is not a single value, which JSON cannot hold")
        return dict(zip(keys, map(_with_plain_keys, value.values())))
    if isinstance(value, (list, tuple)):
        return [_with_plain_keys(each) for each in value]
    if value is None or isinstance(value, (str, int, float)):
        return value
    return _with_plain_keys(_plain(value))


def to_json(value):
    quote = _json.encode_basestring

    def encode(tree):
        encoder = _json.make_encoder({}, _plain, quote, None, ":", ",", False, False, False)
        return "".join(encoder(tree, 0))

    try:
        text = encode(value)
    except TypeError as e:
        if not str(e).startswith("keys must be"):
            raise
        text = encode(_with_plain_keys(value))
    first, *decimals = text.split(quote(MARK)[:-1])
    return first + "".join(part.replace('"', "", 1) for part in decimals)


def _indent_line(code):
    """GraalPy puts this fault on line 1. It is at the end of the shortest start that has it."""
    lines = code.splitlines(keepends=True)
    low, high = 1, len(lines)
    while low < high:
        middle = (low + high) // 2
        try:
            compile("".join(lines[:middle]), FILE, "exec", dont_inherit=True)
            low = middle + 1
        except SyntaxError as e:
            low, high = (low, middle) if e.msg == "unexpected indent" else (middle + 1, high)
    return low


def _compile(code):
    try:
        return compile(code, FILE, "exec", dont_inherit=True)
    except SyntaxError as e:
        line = _indent_line(code) if e.msg == "unexpected indent" else e.lineno or 1
        raise Refusal(f"has a syntax error on line {line}: {e.msg}") from None
    except (ValueError, RecursionError, MemoryError) as e:
        raise Refusal(f"cannot be parsed: {e}") from None


NO_MAIN = "does not define main. Add def main(...), which gets the arguments as keywords."


def load(code):
    module = sys.modules["tool"] = type(sys)("tool")
    exec(_compile(code), module.__dict__)
    if not callable(module.__dict__.get("main")):
        raise Refusal(NO_MAIN)
    return module


def _explain(error):
    place, frame = "", error.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == FILE:
            place = f" on line {frame.tb_lineno}"
        frame = frame.tb_next
    try:
        text = str(error)
    except BaseException:
        text = "it cannot be shown"
    return f"The script failed{place}: {type(error).__name__}" + (text and f": {text}")


def job(work):
    def answer(*arguments):
        streams = sys.stdout, sys.stderr
        try:
            return "+" + work(*arguments)
        except Refusal as e:
            return f"-{e}"
        except BaseException as e:
            return "-" + _explain(e)
        finally:
            for stream in streams:
                try:
                    stream.flush()
                except (OSError, ValueError):
                    pass  # The script closed it.

    return answer


@job
def check(code):
    if "main" not in _compile(code).co_names:
        raise Refusal(NO_MAIN)
    return ""


@job
def run(code, argument_text):
    arguments, _ = _json.make_scanner(_Decoding)(argument_text, 0)
    module = load(code)
    arguments = Converter(module.__dict__, argument_text).arguments(module.main, arguments)
    result = module.main(**arguments)
    if type(result).__name__ == "coroutine":
        # With no timers or I/O there is no event loop, so it ends in one step or never.
        try:
            result.send(None)
        except StopIteration as end:
            return to_json(end.value)
        raise Refusal("The script awaits something that nothing will ever settle.")
    return to_json(result)
