"""The board's entry: `dotcade flash` puts this on the drive as code.py."""

from time import monotonic_ns

began = monotonic_ns()
print("Dotcade: starting")  # Tells a host that the silence of the imports is no fault.

from firmware.memory import modules  # noqa: E402

ALL_NAMES_FIT = False  # Compiling sets this, if the drive has too few names for the 8 KB step.

# The panel comes first, before other imports break up the heap and while they keep us waiting.
boot = modules.load("boards.boot")
console = boot.build_console()
modules.load("firmware.screens.logo").splash(console.display)
about = boot.settings.PROFILE, (monotonic_ns() - began) // 1_000_000, console.clock.now()
seed, added = boot.entropy(), ["dotcade_games." + name for name in boot.added_games()]
del boot
modules.erase("boards.boot")
modules.forget("boards", "hal.drivers")

modules.load("firmware.shell.shell")  # Not from within the loop's import: the stack is small.
run = modules.load("firmware.loop").run
modules.note_heap()
modules.reserve_names(ALL_NAMES_FIT)
try:
    run(console, seed, added, about)
except Exception as error:  # Not even the error screen could be shown. Do not stay dark.
    try:
        import traceback

        report = "".join(traceback.format_exception(error))
        print(modules.load("firmware.shell.tracebacks").traced(report)[0])
    except Exception:
        print("Dotcade: an error could not be reported")
modules.load("boards.boot").restart()  # Not after Ctrl-C, which is for reaching the REPL.
