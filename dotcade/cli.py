"""The entry points, which find a subcommand and turn a user's mistake into one line."""

import importlib
import os
import pkgutil
import sys
from typing import NoReturn

import click

from dotcade import __version__, commands
from dotcade.errors import UserError


class LazyGroup(click.Group):
    """Imports only the command that is run, so that an engine starts without pygame."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or _is_for_play(args[0]):
            args = ["play", *args]
        elif args[0] == "help":
            args = [*args[1:2], "--help"]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word, names = args[0], self.list_commands(ctx)
        if word not in names:
            from boards.table import suggestion
            from firmware.games import BUILT_IN

            cure = suggestion(word, names)
            if word in BUILT_IN:
                cure = f"to play it, run `dotcade --game {word}`"
            raise click.UsageError(f"unknown command {word!r}; {cure}", ctx)
        return super().resolve_command(ctx, args)


def _is_for_play(word: str) -> bool:
    """An option or a file's name, rather than a command."""
    if word.startswith("-"):
        return word not in ("-h", "--help", "--version")
    return bool(os.path.splitext(word)[1])


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def dotcade() -> None:
    """A game console for LED matrices. Without a command, opens the simulator."""


def main(args: list[str] | None = None) -> NoReturn:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        sys.exit(dotcade.main(args, prog_name="dotcade", standalone_mode=False))
    except click.UsageError as error:
        path = error.ctx.command_path if error.ctx else "dotcade"
        message = error.format_message()
        stop = "" if message.endswith((".", "?", "?)")) else "."
        _fail(f"{message}{stop} See `{path} --help`.", 2)
    except click.ClickException as error:
        _fail(error.format_message())
    except UserError as error:
        _fail(str(error))
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except click.Abort:
        sys.exit(130)


def pbrain() -> NoReturn:
    main(["brain", *sys.argv[1:]])


def _fail(message: str, status: int = 1) -> NoReturn:
    click.echo("dotcade: " + " ".join(line.strip() for line in message.splitlines()), err=True)
    sys.exit(status)
