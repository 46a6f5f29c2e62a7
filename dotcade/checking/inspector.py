"""Looks a game over for faults that raise no exception: once loaded, and then in play."""

import re
from typing import Any

from boards.profile import Profile
from dotcade.checking.meter import Place
from dotcade.checking.reporter import Reporter
from dotcade.checking.weighing import Data, data_of, texts_in
from dotcade.kit import contract
from dotcade.kit.folder import INIT, Folder
from dotcade.kit.pictures import colours_in, sheets_in
from firmware.action import ActionGame, Sprite
from firmware.action.inks import MOST_COLOURS
from firmware.action.sheets import FREE_COLOURS
from firmware.game import Game
from firmware.memory import modules
from firmware.memory.lifetimes import GAME
from firmware.saves.snapshot import position_of
from firmware.screens.menu import icon_frames
from firmware.views.view import View

_ASKS_FOR_B = re.compile(rb"^[^#]*\.(down|pressed)\(B\)")


class Inspector:
    def __init__(self, folder: Folder, profile: Profile, reporter: Reporter) -> None:
        self._folder, self._profile, self._reporter = folder, profile, reporter
        self._variables: dict[str, Any] = {}
        self._texts = texts_in(folder.modules())
        self.heaviest = Data()

    def playable_game(self) -> Game | None:
        """Load the game. If it cannot be played, say why."""
        self._check_icon()
        game = getattr(modules.load(f"{self._folder.package}.game", GAME), "GAME", None)
        if not isinstance(game, Game):
            self._reporter.send(None, contract.NO_GAME)
            return None
        if fault := next(contract.misdeclared(game, self._profile), None):
            self._reporter.send(contract.declaration_in(self._folder), fault)
            return None
        if game.is_action and not getattr(game, "uses_b", True):
            self._check_b_is_unused()
        if isinstance(game, ActionGame) and Sprite._sheets:
            self._texts |= {art for _, _, art in Sprite._sheets._files}
            self._check_colours(game)
        return game

    def begin_match(self) -> None:
        self._variables = contract.variables_of(self._folder.package)

    def inspect(self, view: View) -> None:
        reporter, match = self._reporter, view.match
        for subject, message in contract.breaches(view):
            reporter.send(reporter.place_of(subject), message)
        rules = reporter.place_of(type(position_of(view.rules)))
        for message in contract.cautions(view, self._folder.package, self._variables):
            reporter.warn(rules, message)
        if not match.overlong:
            self._check_replay(view, rules)
        data = data_of(view, self._texts, rules)
        self.heaviest = max(self.heaviest, data, key=lambda each: each.held + each.saving)

    def _check_replay(self, view: View, rules: Place | None) -> None:
        reporter, match = self._reporter, view.match
        again = contract.replayed(match)
        unlike = contract.unlike_attributes(match, again) if again else []
        steps = "start and update" if match.game.is_action else "start and play"
        if not again or not contract.looks_alike(view, again) or (unlike and match.game.is_action):
            # A game from before there were snapshots stays fit to flash.
            harmless = match.record.snapshot is not None and not match.game.is_action
            (reporter.warn if harmless else reporter.send)(
                rules,
                "the same moves led to another position, which breaks undo and saves; use "
                f"self.random(), keep the position in self, and change it only in {steps}",
            )
        elif unlike:
            reporter.warn(
                rules,
                f"self.{unlike[0]} is not the same after the same moves, so Continue will say that "
                f"the game has changed; change it only in {steps}, or keep it in the view",
            )

    def _check_icon(self) -> None:
        icon = getattr(modules.load(self._folder.package, GAME), "ICON", None)
        try:
            if icon is not None:
                icon_frames(str(icon))
        except ValueError as error:
            self._reporter.send((INIT, 1), f"ICON cannot be shown: {error}")

    def _check_colours(self, game: ActionGame) -> None:
        letters = [tuple(rgb) for letter, rgb in game.colours.items() if letter.isascii()]
        sheets = sheets_in(self._folder.path, self._folder.modules().values())
        count = len(letters) + len(colours_in(sheets.values()).keys() - {*letters, *FREE_COLOURS})
        if count > MOST_COLOURS:
            self._reporter.warn(
                contract.declaration_in(self._folder),
                f"the game and its pictures have {count} colours, which are reduced to "
                f"{MOST_COLOURS}; to choose them yourself, draw with a palette of that many",
            )

    def _check_b_is_unused(self) -> None:
        message = "B pauses, so the game never sees it; give ActionGame uses_b=True"
        for file, source in self._folder.modules().items():
            for number, line in enumerate(source.splitlines(), 1):
                if _ASKS_FOR_B.match(line):
                    self._reporter.warn((file, number), message)
