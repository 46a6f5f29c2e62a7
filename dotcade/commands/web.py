"""dotcade web"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import click

from boards.profile import Profile
from dotcade.errors import UserError
from dotcade.options import add_option, board_option
from dotcade.web.server import make_server
from dotcade.web.site import BUNDLE, site_files
from hal.drivers.file_storage import write_atomically

DEFAULT_PORT = 8064  # Always the same, because a browser keeps each port's saves apart.


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The folder to write the site to.",
)
@board_option
@add_option
@click.option(
    "--name",
    default="",
    help="The site's title, and the name under which browsers keep its saves.  "
    "[default: the first added game, or Dotcade]",
)
@click.option("--serve", is_flag=True, help="Show the site on this computer, until Ctrl-C.")
@click.option(
    "--listen",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help=f"The port for --serve. 0 takes any that is free.  [default: {DEFAULT_PORT}]",
)
def command(
    output: Path | None,
    profile: Profile,
    added: tuple[Path, ...],
    name: str,
    serve: bool,
    listen: int | None,
) -> None:
    """Make a static site that runs the console in a browser."""
    serve = serve or listen is not None
    if not output and not serve:
        raise click.UsageError("give -o DIR to write the site, or --serve to try it")
    files = site_files(profile, added, " ".join(name.split()))
    if output:
        _write(files, output)
        size = sum(map(len, files.values())) // 1000
        click.echo(
            f"Wrote {len(files)} files, {size} KB, to {output}. Any static host can serve it."
        )
    if serve:
        _serve(files, DEFAULT_PORT if listen is None else listen)


def _write(files: Mapping[str, bytes], folder: Path) -> None:
    """Replaces the files of an earlier site, and no others."""
    taken = [name for name in files if (folder / name).exists()]
    if taken and BUNDLE not in taken:
        raise UserError(f"{folder / taken[0]} is not Dotcade's; name a new or empty folder with -o")
    folder.mkdir(parents=True, exist_ok=True)
    # The bundle marks the folder as ours, so it goes first, in case the rest is cut short.
    for name in sorted(files, key=BUNDLE.__ne__):
        write_atomically(folder / name, files[name])


def _serve(files: Mapping[str, bytes], port: int) -> None:
    try:
        server = make_server(files, port)
    except OSError as error:
        raise UserError(
            f"cannot listen on port {port} ({error.strerror}); choose another with --listen"
        ) from None
    with server, suppress(KeyboardInterrupt):
        click.echo(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops.")
        server.serve_forever()
