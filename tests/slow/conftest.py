import secrets

import psycopg
import pytest
from django.db import connection

from tests.processes import database_url, operators


@pytest.fixture
def new_site(tmp_path):
    """The environment of a site that has never started, on the kind of database that the tests were given."""
    environment = operators(RPW_DATA_DIR=tmp_path / "data", RPW_RATE_LIMITS="off")
    if connection.vendor == "sqlite":
        yield environment
        return
    name = f"rpw_{secrets.token_hex(6)}"
    with psycopg.connect(database_url("postgres"), autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield environment | {"DATABASE_URL": database_url(name)}
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")
