"""Pages that follow the game. Each asks its own address, every second, whether the log has gone past `seen`.

If it has, the page is rendered again and htmx takes the parts marked `hx-swap-oob`. So a correction, a reveal or a
closed dispute needs no code of its own to reach the rows that it changes.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns import access
from campaigns.idle import NothingNew
from campaigns.reading.entries import summary_of
from campaigns.reading.reader import Reader, say
from campaigns.web import seated
from campaigns.web.seating import View

Context = dict[str, Any]
MOST_NEWS = 2


def live_page(template: str) -> Callable[[Callable[..., Context]], View]:
    """For a function `(request, reader, **kwargs)` that gives the template's context."""

    def decorate(context_of: Callable[..., Context]) -> View:
        @seated
        @wraps(context_of)
        def respond(request: HttpRequest, reader: Reader, **kwargs: Any) -> HttpResponse:
            head, seen = reader.campaign.head, request.GET.get("seen", "")
            if seen == str(head):
                return NothingNew(reader.campaign.pk, head)
            last_seen = int(seen) if seen.isdecimal() and len(seen) < 12 else head
            news = _news(reader, last_seen) if last_seen < head else []
            context = {"reader": reader, "head": head, "seen": last_seen, "news": news}
            return render(request, template, context | context_of(request, reader, **kwargs))

        return respond

    return decorate


def _news(reader: Reader, seen: int) -> list[str]:
    """The last things that others have done, newest first."""
    entries = access.entries(reader.member).filter(seq__gt=seen).order_by("-seq")[:MOST_NEWS]
    return [say(summary_of(reader, entry.record)) for entry in entries if entry.actor != reader.member.number]
