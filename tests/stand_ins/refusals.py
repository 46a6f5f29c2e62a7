"""Calls that CircuitPython refuses. Runs on a Pico too, which keeps the stand-ins honest."""


def unrefused():
    """The numbers of the calls that did not fail as they should."""
    import board
    import digitalio
    import displayio
    import keypad
    import microcontroller
    import neopixel_write
    import pwmio
    import rgbmatrix

    fixed = pwmio.PWMOut(board.GP22)
    variable = pwmio.PWMOut(board.GP20, variable_frequency=True)
    released = pwmio.PWMOut(board.GP18, variable_frequency=True)
    released.deinit()
    keys = keypad.Keys([board.GP16], value_when_pressed=False)
    wiring = {
        "width": 64,
        "bit_depth": 4,
        "rgb_pins": [getattr(board, "GP" + str(n)) for n in range(6)],
        "addr_pins": [board.GP6, board.GP7, board.GP8, board.GP9],
        "clock_pin": board.GP11,
        "latch_pin": board.GP12,
        "output_enable_pin": board.GP13,
    }

    def write_nvm(data):
        microcontroller.nvm[0:2] = data

    calls = (
        (AttributeError, lambda: board.GP99),
        (AttributeError, lambda: setattr(fixed, "frequency", 440)),
        (AttributeError, lambda: setattr(variable, "pitch", 440)),
        (ValueError, lambda: setattr(variable, "frequency", 0)),
        (TypeError, lambda: setattr(variable, "frequency", 440.5)),
        (ValueError, lambda: setattr(variable, "duty_cycle", 65536)),
        (ValueError, lambda: setattr(released, "duty_cycle", 0)),
        (ValueError, lambda: digitalio.DigitalInOut(board.GP16)),
        (TypeError, lambda: digitalio.DigitalInOut("GP17")),
        (TypeError, lambda: keypad.Keys([board.GP17])),
        (ValueError, lambda: keypad.Keys([board.GP17], value_when_pressed=0, debounce_threshold=0)),
        (TypeError, lambda: keys.events.get_into(None)),
        (AttributeError, lambda: setattr(keys.events, "overflowed", False)),
        (TypeError, lambda: neopixel_write.neopixel_write(board.GP17, b"")),
        (ValueError, lambda: write_nvm(b"abc")),
        (ValueError, lambda: rgbmatrix.RGBMatrix(height=64, **wiring)),
        (ValueError, lambda: rgbmatrix.RGBMatrix(**dict(wiring, bit_depth=7))),
        (TypeError, lambda: rgbmatrix.RGBMatrix(framebuffer=bytearray(4096), **wiring)),
    )
    wrong = []
    for number, (error, call) in enumerate(calls):
        displayio.release_displays()  # Even a matrix that fails takes the one slot.
        try:
            call()
        except error:
            continue
        wrong.append(number)
    return wrong
