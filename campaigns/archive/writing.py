from collections.abc import Iterator
from typing import Any

from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns import access
from campaigns.archive.lines import ARCHIVE_FORMAT, End, Header, Line, MemberName, OpenEntry, SealedEntry, SessionRecap
from campaigns.log.history import BATCH
from campaigns.log.rebuild import Progress
from campaigns.models import Member
from rules.fields import to_json
from rules.log.chain import digest_of


def archive_of(member: Member, progress: Progress | None = None) -> Iterator[bytes]:
    """The campaign up to its present head, a batch of lines at a time, sealed where the member may not see."""
    campaign = member.campaign
    head = campaign.head
    yield _encoded([Header(ARCHIVE_FORMAT, campaign.name, campaign.system, head, campaign.head_hash)])
    for start in range(1, head + 1, BATCH):
        last = min(start + BATCH - 1, head)
        batch: Any = access.chain(member).filter(seq__range=(start, last)).order_by("seq")
        yield _encoded(
            [
                OpenEntry(seq, hashed, salt, body) if visible else SealedEntry(seq, hashed, digest_of(salt, body))
                for seq, hashed, salt, body, visible in batch.values_list("seq", "hash", "salt", "body", "visible")
            ]
        )
        if progress:
            progress(last, head)
    yield _encoded([MemberName(*row) for row in campaign.members.order_by("number").values_list("number", "name")])
    recaps = access.recaps(member).filter(place__lte=head).order_by("place").values_list("place", "text")
    yield _encoded([*(SessionRecap(*row) for row in recaps), End()])


def download(member: Member) -> StreamingHttpResponse:
    disposition = content_disposition_header(True, f"{slugify(member.campaign.name) or 'campaign'}.jsonl") or ""
    headers = {"Content-Disposition": disposition}
    return StreamingHttpResponse(archive_of(member), content_type="application/jsonl", headers=headers)


def _encoded(lines: list[Line]) -> bytes:
    return b"".join(to_json(line) + b"\n" for line in lines)
