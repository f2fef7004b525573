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
        tables = ((name, cls.model_fields.get(name)) for name, value in data.items() if isinstance(value, dict))
        whole = {
            name: field.default | data[name] for name, field in tables if field and isinstance(field.default, dict)
        }
        return data | whole
