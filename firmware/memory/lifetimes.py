"""A module lives as long as what first needed it. These are the lifetimes, and the exceptions."""

# To the end of the frame, and then for as long as anything of it is in use: a screen, a part of a
# view, a host's session.
WHILE_USED = 0
OPPONENT, GAME = 1, 2  # What paints an action game lives as an opponent does.
LINK, VISIT = 3, 4  # Of another console, and of a host.
# These are for good, but on a board that is short of heap they end:
ONE_MENU = 5  # at each change of screen;
MENUS = 6  # when a game or a match is about to be made, or goes on;
ROUTES = 7  # when play begins, or an action game's result shows;
BOARDS = 8  # when an action game opens, on a small heap too.
CONSOLE = 9

# What is wanted too often to be loaded each time. The compiler makes one file of each row, with
# all that the row imports, and names it after the row's first module.
EXCEPTIONS = (
    (  # What the logo needs.
        CONSOLE,
        "firmware.memory.modules",
        "firmware.memory.stored_texts",
        "firmware.data",
        "firmware.ui.colours",
        "firmware.ui.font",
        "hal.buttons",
        "hal.buzzer",
        "hal.clock",
        "hal.console",
        "hal.display",
        "hal.serial",
        "hal.storage",
    ),
    (
        CONSOLE,
        "firmware.loop",
        "firmware.model.match",
        "firmware.model.rules",
        "firmware.views.view",
    ),
    (BOARDS, "firmware.views.board_view", "firmware.ui.grid", "firmware.ui.shapes"),
    (CONSOLE, "firmware.games"),
    (WHILE_USED, "firmware.memory.at_start"),
    (ROUTES, "firmware.memory.between_plays"),
    (MENUS, "firmware.ui.pictures"),
    (ONE_MENU, "firmware.saves.records"),
    (MENUS, "firmware.ui.list_rows"),
    (MENUS, "firmware.screens.listing"),
    (ONE_MENU, "firmware.model"),  # The folder, which an import of the next would load again.
    (ONE_MENU, "firmware.model.options"),
    (ONE_MENU, "firmware.shell.door", "firmware.shell.match_routes"),
    (VISIT, "firmware.host.server"),
    (WHILE_USED, "firmware.host.script", "firmware.host.steps"),
)
# These folders live as MENUS do, since importing one again takes a Pico 20 ms.
FOLDERS = (
    "dotcade_games",
    "firmware.saves",
    "firmware.screens",
    "firmware.shell",
    "firmware.ui",
    "firmware.views",
)
# Long methods of modules that stay, which the compiler moves to these files.
SET_ASIDE: dict[str, dict[str, tuple[str, ...]]] = {
    "firmware.memory.at_start": {
        "firmware.loop.Machine": ("__init__",),
        "firmware.shell.arcade.Arcade": ("__init__",),
        "firmware.shell.router.Router": ("__init__",),
        "firmware.shell.shell.Shell": ("__init__",),
        "firmware.shell.stage.Stage": ("__init__",),
        "firmware.ui.canvas.Canvas": ("__init__",),
    },
    "firmware.memory.between_plays": {
        "firmware.game.Game": ("__init__",),
        "firmware.model.match.Match": ("__init__", "seek"),
        "firmware.model.record.Record": ("copy",),
        "firmware.model.rng.Rng": ("__init__",),
        "firmware.shell.arcade.Arcade": ("open",),
        "firmware.shell.router.Router": ("_along",),
    },
}
