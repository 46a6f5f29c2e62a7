"""Options that several commands share."""

import click

from boards.profile import DEFAULT, Profile, ProfileError, load_profile, names
from dotcade.errors import UserError


class ProfileType(click.ParamType):
    """A built-in profile's name, or the path of a user's own."""

    name = "name|file"

    def convert(
        self, value: str | Profile, param: click.Parameter | None, ctx: click.Context | None
    ) -> Profile:
        try:
            return value if isinstance(value, Profile) else load_profile(value)
        except ProfileError as error:
            raise UserError(str(error)) from None


board_option = click.option(
    "--board",
    "profile",
    type=ProfileType(),
    default=DEFAULT,
    show_default=True,
    help=f"The build: {', '.join(names())}, or a TOML file of your own.",
)
