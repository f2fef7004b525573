from collections.abc import Iterable, Iterator
from itertools import islice

from django.http import StreamingHttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.models import Campaign

JSON_LINES = "application/x-ndjson"
LINES_A_WRITE = 100


def streamed(lines: Iterable[str], content_type: str = JSON_LINES) -> StreamingHttpResponse:
    headers = {"Cache-Control": "private, no-store"}
    return StreamingHttpResponse(_joined(iter(lines)), content_type=content_type, headers=headers)


def attachment(
    campaign: Campaign, name: str, lines: Iterable[str], content_type: str = JSON_LINES
) -> StreamingHttpResponse:
    """Dated, since an old download is what shows up a rewrite and a new one should not replace it."""
    response = streamed(lines, content_type)
    file = f"{slugify(campaign.name) or 'rpw'}-{timezone.localdate()}-{name}"
    response["Content-Disposition"] = content_disposition_header(True, file) or "attachment"
    return response


def _joined(lines: Iterator[str]) -> Iterator[str]:
    while chunk := "".join(islice(lines, LINES_A_WRITE)):
        yield chunk
