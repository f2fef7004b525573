"""Players pay in Momentum or by giving Threat; NPCs spend Threat (D5, D7, D15)."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.asking import Ask, Choice, Hint
from rules.core.documents import Input
from rules.core.phrases import Words, _
from rules.core.refusal import Refusal
from rules.core.state import Who
from rules.systems.dune.table import DuneTable, is_npc

DICE_PRICES = (0, 1, 3, 6)
PRICE = 2  # of a trait, an asset, a step of difficulty, a complication, more movement or the initiative

ThreatGiven = Annotated[int, Field(ge=0, le=6), Ask(_("How you pay"))]


class Paying(Input):
    threat_given: ThreatGiven = 0


@dataclass(frozen=True)
class Bill:
    table: DuneTable
    who: Who
    price: int
    threat_given: int = 0
    spare: int = 0  # Momentum from a result that the pool had no room for, which is spent first

    @property
    def shortfall(self) -> int:
        return max(0, self.price - self.spare - self.table.pools.momentum)

    def hint(self) -> Hint:
        """For `threat_given`: every mix that the pool allows, with the least Threat first."""
        if not self.price or is_npc(self.table, self.who):
            return Hint(hidden=True)
        mixes = [Choice(n, self._mix(n)) for n in range(self.shortfall, self.price + 1)]
        return Hint(self.shortfall, mixes)

    def check(self, field: str) -> None:
        pools = self.table.pools
        if is_npc(self.table, self.who):
            if self.price > pools.threat:
                detail = _("That takes {need} Threat, and there is {have}.", need=self.price, have=pools.threat)
                raise Refusal("not_enough_threat", detail, field=field)
        elif self.threat_given > self.price:
            raise Refusal("overpaid", _("That is more than the price."), field="threat_given")
        elif self.threat_given < self.shortfall:
            need, have = self.price - self.threat_given, pools.momentum + self.spare
            detail = _("That takes {need} Momentum, and there is {have}.", need=need, have=have)
            raise Refusal("not_enough_momentum", detail, field=field)

    def pay(self) -> Words:
        """Gives what was paid, in words."""
        pools = self.table.pools
        if is_npc(self.table, self.who):
            pools.threat -= self.price
            return _("{n} Threat", n=self.price)
        pools.momentum -= max(0, self.price - self.threat_given - self.spare)
        pools.threat += self.threat_given
        return self._mix(self.threat_given)

    @property
    def spare_left(self) -> int:
        return max(0, self.spare - self.price + self.threat_given)

    def _mix(self, threat: int) -> Words:
        momentum = self.price - threat
        if momentum and threat:
            return _("{momentum} Momentum and {threat} Threat given", momentum=momentum, threat=threat)
        return _("{n} Threat given", n=threat) if threat else _("{n} Momentum", n=momentum)
