"""What a board's driver calls cost: python -m benchmarks.drivers --port PORT"""

import click

from dotcade.errors import UserError
from dotcade.link import connect

CALLS = {
    "fill_rect, 3x3": "display.fill_rect(1, 1, 3, 3, 1)",
    "fill_rect, all": "display.fill_rect(0, 0, display.width, display.height, 0)",
    "stamp, one letter": r"display.stamp(1, 1, b'\x7e\x09\x09\x7e', 2)",
    "show": "display.show()",
    "rows": "for row in display.rows(): pass",
    "buttons, idle": "console.buttons.poll()",
}
_PROGRAM = """
import gc
from time import monotonic_ns
def measure(console, display, times):
    display.set_palette([0x070503 * index for index in range(22)])
    display.show()
    gc.collect()
    used = gc.mem_alloc()
    began = monotonic_ns()
    for _ in range(times):
        {call}
    took = monotonic_ns() - began
    return took // 1000 // times, (gc.mem_alloc() - used) // times
result = measure(console, console.display, {times})
"""


@click.command()
@click.option("--port", required=True)
def main(port: str) -> None:
    try:
        with connect(port) as board:
            click.echo(f"{board.name}, {board.python}")
            for name, call in CALLS.items():
                times = 1 if name == "rows" else 100  # So that no collection hides its bytes.
                microseconds, allocated = board.execute(_PROGRAM.format(call=call, times=times))
                click.echo(f"{name:20}{microseconds:7} us{allocated:7} bytes")
    except UserError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
