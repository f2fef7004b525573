import pytest
from django.utils import translation
from hypothesis import HealthCheck, settings

from tests.party import Party
from tools.catalogues import compile_catalogues

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("seeded")


def pytest_configure(config):
    if not hasattr(config, "workerinput"):
        compile_catalogues()
        translation.trans_real._translations.clear()


@pytest.fixture(autouse=True)
def english():
    translation.activate("en")


@pytest.fixture
def party(db):
    """A Dune campaign with a GM, two players and an open scene."""
    return Party("dune")
