from campaigns.visibility import Reader
from rules.core.phrases import _
from rules.core.refusal import Forbidden


def require_member(reader: Reader) -> None:
    """For the pages that a public campaign's onlookers have nothing in."""
    if reader.member is None:
        raise Forbidden("not_a_member", _("Only members of this campaign can do that."))
