"""The files that put a program of one's own on a drive, in place of the console."""

import ast
from collections.abc import Iterator, Mapping

from boards.parts.imports import imported_by
from boards.profile import Profile
from dotcade.compiling import compile_games, mpy, names_used, squeeze_console
from dotcade.errors import UserError
from dotcade.flashing.image import FOR_PROGRAMS, START_FILE, source_files
from dotcade.flashing.protection import protecting_files
from dotcade.kit.text_files import as_game_reads
from dotcade.programs.program import Program, paths_of

# Whatever the program uses today, so that it can be edited on the drive.
_ALWAYS: tuple[str, ...] = ("hal/", "boards/", "firmware/lang/", FOR_PROGRAMS)
_ALWAYS += ("firmware/data", "firmware/memory/stored_texts")  # Squeezing makes use of these.


def program_on_drive(program: Program, profile: Profile, compiled: bool) -> dict[str, bytes]:
    """The program stays source, as code.py, beside those modules of ours that it may need."""
    own, ours = own_files(program), source_files(profile) | protecting_files(profile)
    del ours[START_FILE]
    for path in own.keys() & ours.keys():
        raise UserError(f"{program.main} uses a {path}, and so does Dotcade; rename yours")
    trees = (ast.parse(data) for path, data in own.items() if path.endswith(".py"))
    if not any("firmware.action" in imported_by(tree) for tree in trees):
        ours["firmware/action/__init__.py"] = b""  # Or a sprite would load all that a game needs.
    needed = _needed(ours | own, [*(path for path in ours if path.startswith(_ALWAYS)), *own])
    modules = {path: data for path, data in ours.items() if path in needed}
    if compiled:  # Not in bundles, which suit the shell.
        modules = compile_games(squeeze_console(modules, names_used(own)))
    return modules | {path: data for path, data in ours.items() if "/" not in path} | own


def own_files(program: Program) -> dict[str, bytes]:
    files = {file: as_game_reads(program.path / file) for file in program.data_files()}
    for file in sorted(program.module_names() - {program.main}):
        files[file] = _for_a_board(program, file)
    if START_FILE in files:
        raise UserError(f"{program.main} becomes {START_FILE}, so rename the one that it uses")
    return files | {START_FILE: _for_a_board(program, program.main)}


def _for_a_board(program: Program, file: str) -> bytes:
    if file.endswith(".mpy"):
        return (program.path / file).read_bytes()
    source = program.source(file)
    if mpy.is_installed():
        mpy.compiled(source, file)  # It names the line of what a board's Python cannot read.
    return source.encode()


def _needed(files: Mapping[str, bytes], wanted: list[str]) -> set[str]:
    found = set()
    while wanted:
        path = wanted.pop()
        if path in files and path not in found:
            found.add(path)
            for module in _asked_for(ast.parse(files[path])) if path.endswith(".py") else ():
                wanted += paths_of(module)
    return found


def _asked_for(tree: ast.Module) -> Iterator[str]:
    yield from imported_by(tree)
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("load"), [ast.Constant(str(module)), *_]):
                yield module
