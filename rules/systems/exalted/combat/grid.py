"""The map of 1 m squares (E21). A square is named as on a chessboard, from A1 at the top left."""

import re
from collections.abc import Iterator
from itertools import product
from string import ascii_uppercase

from rules.core.documents import Part
from rules.core.phrases import _
from rules.core.refusal import Refusal
from rules.core.typed import fold

LONGEST_SIDE = len(ascii_uppercase)


def square_at(column: int, row: int) -> str:
    return f"{ascii_uppercase[column]}{row + 1}"


def place_of(square: str) -> tuple[int, int]:
    return ascii_uppercase.index(square[0]), int(square[1:]) - 1


def metres_between(first: str, second: str) -> int:
    """A diagonal step is a metre like any other."""
    return max(abs(a - b) for a, b in zip(place_of(first), place_of(second), strict=True))


class Map(Part):
    width: int
    height: int
    walls: list[str] = []
    tokens: dict[str, str] = {}  # character to square

    @property
    def rows(self) -> list[list[str]]:
        return [[square_at(column, row) for column in range(self.width)] for row in range(self.height)]

    def holds(self, column: int, row: int) -> bool:
        return 0 <= column < self.width and 0 <= row < self.height

    def square(self, typed: str, field: str = "square") -> str:
        match = re.fullmatch(r"([a-z])0?([0-9]{1,2})", fold(typed).replace(" ", ""))
        square = f"{match[1].upper()}{int(match[2])}" if match else None
        if square is None or not self.holds(*place_of(square)):
            last = square_at(self.width - 1, self.height - 1)
            raise Refusal("unknown_square", _("Name a square from A1 to {last}.", last=last), field=field)
        return square

    def area(self, typed: str, field: str) -> list[str]:
        """The squares of a list such as `C3-C7, F2`, where two corners stand for their rectangle."""
        squares: dict[str, None] = {}
        for part in re.findall(r"[^\s,;]+", re.sub(r"\s*[-–—:]\s*", "-", typed)):
            columns, rows = zip(*(place_of(self.square(end, field)) for end in part.split("-")), strict=True)
            inside = product(range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1))
            squares.update(dict.fromkeys(square_at(*place) for place in inside))
        return list(squares)

    def reach(self, start: str, metres: int) -> dict[str, int]:
        """The length of the shortest way round the walls to each square that is near enough."""
        walls = set(map(place_of, self.walls))
        found, edge = {place_of(start): 0}, [place_of(start)]
        for place in edge:
            for step in self._steps(place, walls) if found[place] < metres else ():
                if step not in found:
                    found[step] = found[place] + 1
                    edge.append(step)
        return {square_at(*place): distance for place, distance in found.items()}

    def _steps(self, place: tuple[int, int], walls: set[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        column, row = place
        for x, y in product(range(column - 1, column + 2), range(row - 1, row + 2)):
            squeezed = (x, row) in walls and (column, y) in walls
            if self.holds(x, y) and (x, y) not in walls and not squeezed:
                yield x, y
