from functools import cache
from typing import Any

from pydantic import model_validator

from rules.core.documents import Part


class Rated(Part):
    """Its tables of ratings can be given in part: `{"melee": 3}` leaves every other ability at its default."""

    @model_validator(mode="before")
    @classmethod
    def _complete_tables(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        given = ((name, table) for name, table in _tables(cls).items() if isinstance(data.get(name), dict))
        return data | {name: table | data[name] for name, table in given}


@cache
def _tables(model: type[Part]) -> dict[str, dict[str, Any]]:
    return {name: field.default for name, field in model.model_fields.items() if isinstance(field.default, dict)}
