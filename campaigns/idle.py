"""Answering "anything new?" with one query. Nearly every request is that question, and the answer is no."""

import time
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase

from campaigns.middleware import View
from campaigns.models import statements

# Meanwhile a browser that has signed out can still learn that the log has not moved, and nothing else.
TRUSTED_SECONDS = 30
MOST_REMEMBERED = 20_000


class NothingNew(HttpResponse):
    """A view's answer to a member's poll. It holds for as long as the campaign's head stays where it is."""

    def __init__(self, campaign_id: int, head: int) -> None:
        super().__init__(status=204, headers={"Cache-Control": "private, no-cache"})
        self.campaign_id, self.head = campaign_id, head


class _Answer(NamedTuple):
    campaign_id: int
    head: int
    until: float


def repeat_idle_answers(view: View) -> View:
    """Middleware. It comes before the session is read, which is most of what a poll would cost."""
    answers: dict[tuple[str, str, str], _Answer] = {}

    def respond(request: HttpRequest) -> HttpResponseBase:
        poll = request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), request.path, request.META.get("QUERY_STRING", "")
        last = answers.get(poll) if request.method == "GET" else None
        if last and time.monotonic() < last.until and statements.head_of(last.campaign_id) == last.head:
            return NothingNew(last.campaign_id, last.head)
        response = view(request)
        if isinstance(response, NothingNew):
            if len(answers) >= MOST_REMEMBERED:
                answers.clear()
            answers[poll] = _Answer(response.campaign_id, response.head, time.monotonic() + TRUSTED_SECONDS)
        return response

    return respond
