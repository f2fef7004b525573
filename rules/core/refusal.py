from rules.core.phrases import Phrase, _


class Refusal(ValueError):
    """Why something cannot be done: a stable code, a sentence that names the cause, and the field at fault."""

    def __init__(self, code: str, detail: Phrase, *, field: str = "") -> None:
        super().__init__(code)
        self.code = code
        self.detail = detail
        self.field = field
        self.step: int | None = None  # in a request of several steps, the one that was refused


class Forbidden(Refusal):
    """Somebody else could do this."""


class Conflict(Refusal):
    """It could be done at another moment, or before the table moved on."""


def too_many(limit: int, field: str) -> Refusal:
    return Refusal("too_many", _("There can be at most {limit}.", limit=limit), field=field)
