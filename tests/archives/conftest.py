import pytest

from tests.archives.rich import Rich, archive_of
from tests.party import new_user


@pytest.fixture
def rich(db):
    return Rich()


@pytest.fixture
def archive(rich):
    """That of a campaign which is no longer on the site."""
    data = archive_of(rich.gm)
    rich.campaign.delete()
    return data


@pytest.fixture
def host(db):
    return new_user("host")
