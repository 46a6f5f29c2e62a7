"""What CircuitPython has, as `dir` lists it in 9.2.8 on a Raspberry Pi Pico."""

import array
import collections

# The standard modules that every supported board and the desktop share.
_MODULES = {
    "__future__": "annotations",
    "array": "array",
    "binascii": "a2b_base64 b2a_base64 crc32 hexlify unhexlify",
    "builtins": """
        ArithmeticError AssertionError AttributeError BaseException BrokenPipeError ConnectionError
        EOFError Ellipsis Exception FutureWarning GeneratorExit ImportError IndentationError
        IndexError KeyError KeyboardInterrupt LookupError MemoryError NameError NotImplementedError
        OSError OverflowError ReloadException RuntimeError StopAsyncIteration StopIteration
        SyntaxError SystemExit TimeoutError TypeError UnicodeError ValueError Warning
        ZeroDivisionError abs all any bin bool bytearray bytes callable chr classmethod compile
        complex delattr dict dir divmod enumerate eval exec filter float frozenset getattr globals
        hasattr hash help hex id input int isinstance issubclass iter len list locals map max
        memoryview min next object oct open ord pow print property range repr reversed round set
        setattr slice sorted staticmethod str sum super tuple type zip
    """,
    "collections": "OrderedDict deque namedtuple",
    "errno": """
        EACCES EADDRINUSE EAGAIN EALREADY EBADF ECONNABORTED ECONNREFUSED ECONNRESET EEXIST
        EHOSTUNREACH EINPROGRESS EINVAL EIO EISDIR ENOBUFS ENODEV ENOENT ENOMEM ENOSPC ENOTCONN
        EOPNOTSUPP EPERM EROFS ETIMEDOUT errorcode
    """,
    "gc": "collect disable enable isenabled mem_alloc mem_free",
    "io": "BytesIO IOBase StringIO open",
    "json": "dump dumps load loads",
    "math": """
        acos asin atan atan2 ceil copysign cos degrees e exp fabs floor fmod frexp isfinite isinf
        isnan ldexp log modf pi pow radians sin sqrt tan trunc
    """,
    "micropython": "const",
    "os": """
        chdir getcwd getenv listdir mkdir remove rename rmdir sep stat statvfs sync uname unlink
        urandom utime
    """,
    "random": "choice getrandbits randint random randrange seed uniform",
    "re": "compile match search sub",
    "struct": "calcsize pack pack_into unpack unpack_from",
    "sys": """
        argv byteorder exit implementation maxsize modules path platform print_exception stderr
        stdin stdout version version_info
    """,
    "time": "localtime mktime monotonic monotonic_ns sleep struct_time time",
    "traceback": "format_exception print_exception",
}
_METHODS = {
    str: """
        center count encode endswith find format index isalpha isdigit islower isspace isupper join
        lower lstrip partition replace rfind rindex rpartition rsplit rstrip split splitlines
        startswith strip upper
    """,
    bytes: """
        center count decode endswith find format fromhex hex index isalpha isdigit islower isspace
        isupper join lower lstrip partition replace rfind rindex rpartition rsplit rstrip split
        splitlines startswith strip upper
    """,
    bytearray: """
        append center count decode endswith extend find format fromhex hex index isalpha isdigit
        islower isspace isupper join lower lstrip partition replace rfind rindex rpartition rsplit
        rstrip split splitlines startswith strip upper
    """,
    list: "append clear copy count extend index insert pop remove reverse sort",
    tuple: "count index",
    dict: "clear copy fromkeys get items keys move_to_end pop popitem setdefault update values",
    set: """
        add clear copy difference difference_update discard intersection intersection_update
        isdisjoint issubset issuperset pop remove symmetric_difference symmetric_difference_update
        union update
    """,
    frozenset: """
        copy difference intersection isdisjoint issubset issuperset symmetric_difference union
    """,
    int: "bit_length from_bytes to_bytes",
    float: "",
    range: "",
    memoryview: "cast hex",
    collections.deque: "append appendleft extend pop popleft",
    array.array: "append extend",
}

MODULES = {module: frozenset(names.split()) for module, names in _MODULES.items()}
METHODS: dict[type, frozenset[str]] = {
    kind: frozenset(names.split()) for kind, names in _METHODS.items()
}
TAKE_NO_KEYWORDS = frozenset({"int", "round", "sum", "zip"})
METHODS_WITH_KEYWORDS = frozenset(
    {"format", "from_bytes", "move_to_end", "sort", "splitlines", "to_bytes", "update"}
)

# What to write instead of the things that are missed most.
CURES = {
    "copy": "copy a list with list(items)",
    "dataclasses": "write a plain class",
    "enum": "use plain numbers",
    "format": "use an f-string",
    "FileNotFoundError": "catch OSError",
    "exit": "set the rules' result to end a game",
    "quit": "set the rules' result to end a game",
    "inf": 'use float("inf")',
    "ljust": 'use f"{text:<5}"',
    "rjust": 'use f"{text:>5}"',
    "zfill": 'use f"{number:05}"',
    "shuffle": "swap items in a loop, with the rules' self.random(limit)",
    "sample": "pick items in a loop, with the rules' self.random(limit)",
    "typing": "a board ignores annotations, so leave the import out",
}


def with_cure(fault: str, name: str) -> str:
    return f"{fault}; {CURES[name]}" if name in CURES else fault
