import pytest

from tests.api.program import PLAIN_TESTS, Program, at


@pytest.fixture
def gm(party):
    return Program(party.gm)


@pytest.fixture
def ana(party):
    return Program(party.ana)


@pytest.fixture
def ben(party):
    return Program(party.ben)


@pytest.fixture
def declared(party, ana):
    """Ilse's plain test, waiting for its difficulty."""
    asked = {"kind": "dune.test", "character": str(party.ilse.id), "input": PLAIN_TESTS["dune"][0]}
    return ana.post(at(party.scene, "actions/"), text="She steps into his path.", **asked)
