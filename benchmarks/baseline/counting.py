from collections.abc import Callable

from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.test.utils import CaptureQueriesContext

View = Callable[[HttpRequest], HttpResponse]


def count_queries(respond: View) -> View:
    """Only for a request that asks, which is never one that is timed. BEGIN and COMMIT count."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if "HTTP_COUNT_QUERIES" not in request.META:
            return respond(request)
        with CaptureQueriesContext(connection) as queries:
            response = respond(request)
        response["Queries"] = len(queries)
        return response

    return middleware
