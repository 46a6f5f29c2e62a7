"""Moves the languages, the melodies and errors' messages into files, to be read when wanted."""

import ast
import struct
from collections.abc import Iterable

from dotcade.compiling.module import Module
from dotcade.compiling.printing import with_plain_strings
from dotcade.compiling.program import Replacer
from firmware.memory.stored_texts import SLOT, SLOT_BYTES

_MESSAGES = "firmware/memory/messages.py"
_WITH_TEXTS = ("firmware/lang/", "firmware/ui/sound.py", _MESSAGES)
_LONGEST_NAME = 10  # A string of up to this many bytes takes no object.
_MOST_BYTES = 0xFFFF


def gather_messages(modules: Iterable[Module]) -> list[Module]:
    """Has each `raise` of the firmware look its words up. Gives the module for them, if any."""
    keys: dict[str, str] = {}
    for module in (module for module in modules if module.path.startswith("firmware/")):
        raises = [with_plain_strings(statement) for statement in module.every(ast.Raise)]
        lookups: dict[ast.AST, list[ast.stmt] | ast.expr] = {}
        for node in (node for statement in raises for node in ast.walk(statement)):
            match node:
                case ast.Constant(str(text)) if len(text) > _LONGEST_NAME:
                    key = ast.Constant(keys.setdefault(text, str(len(keys))))
                    lookups[node] = ast.Subscript(ast.Name("MESSAGES", ast.Load()), key, ast.Load())
        if lookups:
            Replacer(lookups).visit(module.tree)
            module.tree.body[:0] = _parsed("from firmware.memory.messages import MESSAGES", 1)
        module.changed()
    table = {key: text for text, key in keys.items()}
    return [Module(_MESSAGES, ast.parse(f"MESSAGES = {table}"))] * bool(table)


def store_texts(modules: Iterable[Module]) -> dict[str, bytes]:
    """Gives the files, each named after its module and its dict."""
    files = {}
    for module in (module for module in modules if module.path.startswith(_WITH_TEXTS)):
        body = []
        for statement in module.tree.body:
            name, texts = _texts_in(statement)
            slots = 2 * len(texts) + 1
            if texts and (data := _encoded(texts, slots)):
                file = f"/{module.name.rpartition('.')[2]}.{name.lower()}"
                files[module.folder + file] = data
                source = f"{name} = StoredTexts(folder_of(__file__) + {file!r}, {slots})"
                body += _parsed(source, statement.lineno)
            else:
                body.append(statement)
        imports = "from firmware.data import folder_of; "
        imports += "from firmware.memory.stored_texts import StoredTexts"
        module.tree.body = _parsed(imports, 1) + body
        module.changed()
    return files


def _parsed(source: str, line: int) -> list[ast.stmt]:
    return ast.increment_lineno(ast.parse(source), line - 1).body


def _texts_in(statement: ast.stmt) -> tuple[str, dict[str, str]]:
    match statement:
        case ast.Assign([ast.Name(name)], ast.Dict(keys, values) as texts):
            parts = (*keys, *values)
            if all(isinstance(part, ast.Constant) and type(part.value) is str for part in parts):
                return name, ast.literal_eval(texts)
    return "", {}


def _encoded(texts: dict[str, str], count: int) -> bytes | None:
    """None if they are too long for the format."""
    slots, entries = [(0, 0)] * count, b""
    for key, text in texts.items():
        slot = sum(key.encode()) % count
        while slots[slot] != (0, 0):
            slot = (slot + 1) % count
        entry = f"{key}\0{text}".encode()
        slots[slot] = count * SLOT_BYTES + len(entries), len(entry)
        entries += entry
    if count * SLOT_BYTES + len(entries) > _MOST_BYTES:
        return None
    return b"".join(struct.pack(SLOT, *slot) for slot in slots) + entries
