from abc import abstractmethod
from collections.abc import Collection, Sequence

from rules.core.move import InputT, Move
from rules.core.state import Who
from rules.core.table import StateT, TableT


class Join(Move[StateT, TableT, InputT]):
    """Somebody else in the scene comes into an action, with a post of their own. It holds nobody up."""

    by = "characters"
    at: tuple[str, ...] = ("question", "difficulty", "roll")
    place = "button"
    prose = "optional"

    @abstractmethod
    def taking_part(self, state: StateT) -> Collection[str | None]: ...

    @abstractmethod
    def has_room(self, state: StateT) -> bool: ...

    def movers(self, state: StateT, table: TableT) -> Sequence[Who]:
        inside = self.taking_part(state)
        return [who for who in super().movers(state, table) if who not in inside] if self.has_room(state) else []
