from concurrent.futures import ThreadPoolExecutor
from uuid import UUID

from django.db import connection
from django.db.models import F

from campaigns.models import Character, Member
from campaigns.prepared import prepared, prepared_update
from tests.party import Party


@prepared
def called(campaign: UUID, name: str):
    return Character.objects.filter(name=name, campaign=campaign).select_related("owner")


@prepared_update
def add_to_revision(amount: int, member: UUID):
    return Member.objects.filter(id=member), {"revision": F("revision") + amount}


def test_each_call_fills_the_blanks_anew(party, django_assert_num_queries):
    campaign = party.campaign.id
    with django_assert_num_queries(2):
        assert [(found, found.owner) for found in called(campaign, "Ilse Varr")] == [(party.ilse, party.ana)]
        assert called(str(campaign), "Tomé Rask") == [party.tome]
    assert called(campaign, "%s' OR ''='") == called(None, "Ilse Varr") == []


def test_an_update_changes_its_rows_alone(party):
    Member.objects.update(revision=0)
    assert [add_to_revision(2, party.ana.id), add_to_revision(3, party.ana.id), add_to_revision(1, None)] == [1, 1, 0]
    assert sorted(Member.objects.values_list("revision", flat=True)) == [0, 0, 5]


def test_threads_share_a_query_but_not_its_values(transactional_db):
    campaign = Party("dune").campaign.id

    def ask(name):
        try:
            return {found.name for _time in range(100) for found in called(campaign, name)}
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(ask, ["Ilse Varr", "Tomé Rask"])) == [{"Ilse Varr"}, {"Tomé Rask"}]
