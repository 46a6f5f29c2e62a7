"""Goes on the drive as safemode.py, and restarts the console after a brown-out.

A dip in the supply would otherwise leave the board looking dead. Other causes of safe mode stay
in it, since a restart would only repeat them.
"""

import time

import microcontroller
import supervisor

if supervisor.runtime.safe_mode_reason == supervisor.SafeModeReason.BROWNOUT:
    time.sleep(1)  # Lets the supply recover.
    microcontroller.reset()
