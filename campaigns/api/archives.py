"""A campaign's archive, out and in, and the caller's own data."""

import tempfile
from datetime import datetime
from functools import partial
from typing import cast
from uuid import UUID

from django.http import HttpResponseBase
from django.urls import path
from rest_framework.request import Request

from campaigns.api.campaigns import CampaignRecord, MemberRecord, get_campaign
from campaigns.api.paging import Page, Paging, paged
from campaigns.api.records import Record
from campaigns.api.resources import Call, Operation, creates, resource
from campaigns.archives.download import MEDIA_TYPE, zip_download
from campaigns.archives.opening import check_size
from campaigns.archives.personal import write_own_data
from campaigns.commands import archives, seats
from campaigns.models import Member
from campaigns.visibility import Reader, access_campaign
from rpw.accounts.models import User


class SeatLinkRecord(Record):
    url: str
    expires_at: datetime | None


def get_archive(call: Call) -> HttpResponseBase:
    """The whole campaign as a ZIP file, which another site can import (GM)."""
    return zip_download(call.reader.campaign.name, "archive", partial(archives.export_campaign, call.reader))


def import_archive(request: Request) -> CampaignRecord:
    """Import a campaign's archive, as its GM.

    The body is the file itself, as `curl --data-binary @archive.zip` sends it.
    """
    declared = request.headers.get("Content-Length", "")
    check_size(int(declared) if declared.isdecimal() else 0)
    with tempfile.TemporaryFile() as file:
        while request.stream and (chunk := request.stream.read(2**20)):
            file.write(chunk)
            check_size(file.tell())
        gm = archives.import_campaign(user=cast(User, request.user), file=file if file.tell() else None)
    return get_campaign(Call(request, Reader(gm.campaign, gm)))


def list_empty_seats(call: Call, query: Paging) -> Page[MemberRecord]:
    """The seats of an imported campaign that nobody has reclaimed yet (GM)."""
    empty, ever = seats.empty_seats(call.reader), call.reader.campaign.members.all()
    return paged(call.request, query, empty, lambda rows: list(map(_seat, rows)), by="joined_at", ever=ever)


def invite_to_seat(call: Call, member: UUID) -> SeatLinkRecord:
    """Make the link with which somebody reclaims an empty seat (GM)."""
    invitation = seats.invite_to_seat(member=call.member, id=member)
    return SeatLinkRecord(url=call.url_of(invitation), expires_at=invitation.expires_at)


def give_up_seat(call: Call, member: UUID) -> MemberRecord:
    """Remove an empty seat, whose characters go to the GM (GM)."""
    return _seat(seats.give_up_seat(member=call.member, id=member))


def get_own_data(request: Request) -> HttpResponseBase:
    """All that the site holds about the caller, as a ZIP file."""
    user = cast(User, request.user)
    return zip_download(user.username, "data", partial(write_own_data, user))


def _seat(seat: Member) -> MemberRecord:
    return MemberRecord(id=seat.id, username=str(seat), role=seat.role)


urlpatterns = [
    path("archives/", resource(None, post=creates(import_archive))),
    path("own-data/", resource(None, get=Operation(get_own_data, streams=(MEDIA_TYPE,)))),
    path("campaigns/<uuid:id>/archive/", resource(access_campaign, get=Operation(get_archive, streams=(MEDIA_TYPE,)))),
    path("campaigns/<uuid:id>/seats/", resource(access_campaign, get=list_empty_seats)),
    path(
        "campaigns/<uuid:id>/seats/<uuid:member>/",
        resource(access_campaign, post=creates(invite_to_seat), delete=give_up_seat),
    ),
]
