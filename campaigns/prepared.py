"""Django takes several times as long to write a query as the database takes to answer it. The commonest are written
once, with blanks for their values.

A decorated function runs once, with a blank for each argument, so it may only hand them on to the ORM. Each argument
is annotated with one of the types in `FIELDS`. In a filter, `None` equals nothing, as in SQL.
"""

from collections.abc import Callable, Sequence
from copy import copy
from datetime import datetime
from functools import cache, wraps
from inspect import signature
from typing import Any, TypeVar, TypeVarTuple, get_args
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, DateTimeField, Expression, QuerySet, TextField, UUIDField
from django.db.models.sql import UpdateQuery

Row = TypeVar("Row")
Values = TypeVarTuple("Values")
Update = tuple[QuerySet[Any], dict[str, Any]]  # the rows, and what to set in them
FIELDS: dict[type, Any] = {UUID: UUIDField(), int: BigIntegerField(), str: TextField(), datetime: DateTimeField()}


class Blank(Expression):
    def __init__(self, index: int, field: Any) -> None:
        super().__init__(field)
        self.index = index

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


def prepared(query: Callable[[*Values], QuerySet[Any, Row]]) -> Callable[[*Values], list[Row]]:
    """Turns a function that gives a queryset into one that gives its rows."""

    @cache
    def written() -> tuple[QuerySet[Any, Row], Any, str, Sequence[Any]]:
        rows = query(*_blanks(query))
        compiler = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        return rows, compiler, sql, params

    @wraps(query)
    def fetch(*values: *Values) -> list[Row]:
        pattern, compiler, sql, params = written()
        rows, compiler = pattern.all(), copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # each thread has its own
        filled = _filled(params, values, compiler.connection)
        compiler.as_sql = lambda: (sql, filled)
        vars(rows.query)["get_compiler"] = lambda *_args, **_options: compiler
        return list(rows)

    return fetch


def prepared_update(update: Callable[[*Values], Update]) -> Callable[[*Values], int]:
    """Turns a function that gives an `Update` into one that makes it, and gives the number of rows."""

    @cache
    def written() -> tuple[str, Sequence[Any]]:
        rows, values = update(*_blanks(update))
        query: Any = rows.query.chain(UpdateQuery)
        query.add_update_values(values)
        sql, params = query.get_compiler(DEFAULT_DB_ALIAS).as_sql()
        return sql, params

    @wraps(update)
    def make(*values: *Values) -> int:
        sql, params = written()
        connection = connections[DEFAULT_DB_ALIAS]
        with connection.cursor() as cursor:
            cursor.execute(sql, _filled(params, values, connection))
            return int(cursor.rowcount)

    return make


def _blanks(function: Callable[..., object]) -> Any:
    types = (parameter.annotation for parameter in signature(function).parameters.values())
    return [Blank(index, FIELDS[(get_args(kind) or [kind])[0]]) for index, kind in enumerate(types)]


def _filled(params: Sequence[Any], values: Sequence[object], connection: Any) -> list[Any]:
    return [
        param.output_field.get_db_prep_value(values[param.index], connection) if isinstance(param, Blank) else param
        for param in params
    ]
