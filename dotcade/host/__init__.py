"""The computer's end of the USB cable to a board. docs/internals/ has the protocol."""
