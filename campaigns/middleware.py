from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]

POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'"


def content_security_policy(view: View) -> View:
    """No inline script or style, and nothing from another host."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        response = view(request)
        response.headers.setdefault("Content-Security-Policy", POLICY)
        return response

    return respond
