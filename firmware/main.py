"""The board's entry: `dotcade flash` puts this on the drive as code.py."""

import gc
import traceback
from time import monotonic_ns

began = monotonic_ns()
print("Dotcade: starting")  # Tells a host that the silence of the imports is no fault.

from firmware.memory.modules import end, load  # noqa: E402

# The panel comes first, before other imports break up the heap and while they keep us waiting.
boot = load("boards.boot")
console = boot.build_console(load)
load("firmware.screens.logo").splash(console.display)
about = boot.settings.PROFILE, (monotonic_ns() - began) // 1_000_000, console.clock.now()
seed, added, lineup = boot.entropy(), boot.added_games(), boot.settings.LINEUP
boot.__dict__.clear()  # A stale word on the stack may point at it.
del boot
end()
gc.collect()

import firmware.shell.shell  # noqa: E402, F401 (not from within the loop: the stack is small)
from firmware.loop import run  # noqa: E402

load("firmware.views.board_view")  # Now, beside the rest of what stays.
note = 0
try:
    note = run(console, seed, added, about, None, lineup)
except Exception as error:  # Not even the error screen could be shown. Do not stay dark.
    try:
        report = "".join(traceback.format_exception(error))
        print(load("firmware.shell.tracebacks").traced(report)[0])
    except Exception:
        print("Dotcade: an error could not be reported")
# Not after Ctrl-C, which is for reaching the REPL.
load("boards.restarting").restart(note, console.storage)
