"""A profile's [console] section: which games a build has, and when each runs. Desktop only."""

from typing import NamedTuple, Self

from boards.table import Table

SECTION = "console"


class Lineup(NamedTuple):
    """The firmware takes it as a plain tuple. With no `games`, the menu has all that there are."""

    games: tuple[str, ...] = ()
    start: str = ""
    idle: str = ""

    @classmethod
    def read(cls, table: Table) -> Self:
        """Whether the games exist is known only to a command, which may add some."""
        table.allow(cls._fields)
        games = table.texts("games") if "games" in table else ()
        start, idle = table.get("start", str, ""), table.get("idle", str, "")
        if len(set(games)) < len(games):
            raise table.error("games", f"{max(games, key=games.count)!r} is there twice")
        if games and start and start != idle:
            table.choice("start", games)
        return cls(games, start, idle)

    def named(self) -> dict[str, str]:
        """Each game that it names, with the key that does so."""
        keys = {self.idle: "idle", self.start: "start"}
        return {name: keys[name] for name in keys if name} | dict.fromkeys(self.games, "games")

    def has(self, game: str) -> bool:
        return not self.games or game in self.named()
