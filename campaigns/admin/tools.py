"""Pages under a campaign, for its GMs only."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse

from campaigns import access
from campaigns.admin.site import CampaignPage, site
from campaigns.reading.reader import Reader, say
from rules.refusals import Refusal

View = Callable[..., HttpResponseBase]

STATUSES = {"not_found": 404, "unknown": 404, "forbidden": 403}


def gm_page(path: str, name: str, label: Any = None, *, rank: int = 100) -> Callable[[View], View]:
    """Serve `view(request, reader, **path_values)` as `admin:<name>`. With a label, it is in the campaign's menu."""

    def register(view: View) -> View:
        @wraps(view)
        def seated(request: HttpRequest, id: int, **values: Any) -> HttpResponseBase:
            try:
                return view(request, Reader(access.gm_seat(request.user, id)), **values)
            except Refusal as refusal:
                context = {**site.each_context(request), "title": say(refusal.text)}
                return TemplateResponse(request, "admin/refused.html", context, status=STATUSES.get(refusal.code, 400))

        site.campaign_pages.append(CampaignPage(rank, path, name, label, seated))
        return view

    return register


def page(request: HttpRequest, reader: Reader, template: str, title: Any, **context: Any) -> TemplateResponse:
    """Render a template that extends `admin/campaign_page.html`."""
    shared = {**site.each_context(request), "reader": reader, "title": title, "subtitle": None}
    return TemplateResponse(request, template, shared | context)
