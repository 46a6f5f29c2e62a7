"""The board's entry: `dotcade flash` puts this on the drive as code.py."""

from time import monotonic_ns

began = monotonic_ns()
print("Dotcade: starting")  # Tells a host that the silence of the imports is no fault.

from boards import boot, settings  # noqa: E402

console = boot.build_console()  # Before the firmware's imports break up the heap.

from firmware.loop import run  # noqa: E402

added = ["dotcade_games." + name for name in boot.added_games()]
run(console, boot.entropy(), added, settings.PROFILE, (monotonic_ns() - began) // 1_000_000)
