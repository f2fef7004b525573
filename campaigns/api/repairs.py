from campaigns.api.resources import Call
from campaigns.api.rolls import RollRecord, get_roll
from campaigns.commands import repairs as commands
from campaigns.models import Roll


def void_roll(call: Call, roll: Roll, body: commands.Voiding) -> RollRecord:
    """Set a roll aside (GM).

    It stays in the ledger, and what came of it stands.
    """
    return get_roll(call, commands.void_roll(member=call.member, roll=roll, reason=body.reason))


def reveal_roll(call: Call, roll: Roll) -> RollRecord:
    """Show a secret or whispered roll to its scene (GM)."""
    return get_roll(call, commands.reveal_roll(member=call.member, roll=roll))
