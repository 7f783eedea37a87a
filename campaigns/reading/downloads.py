from collections.abc import Iterable

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.models import Member


def attachment(member: Member, content: Iterable[bytes], ending: str, content_type: str) -> StreamingHttpResponse:
    """A download that is named after the campaign."""
    disposition = content_disposition_header(True, (slugify(member.campaign.name) or "campaign") + ending) or ""
    return StreamingHttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})
