from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib.admin import AdminSite
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils.translation import gettext_lazy as _

from campaigns import access


class CampaignPage(NamedTuple):
    rank: int
    path: str
    name: str
    label: Any
    view: Callable[..., HttpResponseBase]


class Site(AdminSite):
    site_header = site_title = "Annales"
    index_title = _("Your campaigns")
    index_template = "admin/home.html"
    enable_nav_sidebar = False

    def __init__(self) -> None:
        super().__init__()
        self.campaign_pages: list[CampaignPage] = []
        self.pages: list[
            tuple[str, str, Callable[..., HttpResponseBase]]
        ] = []  # outside any campaign: path, name, view

    def get_urls(self) -> list[Any]:
        pages = [path(f"c/<int:id>/{it.path}", self.admin_view(it.view), name=it.name) for it in self.campaign_pages]
        pages += [path(route, self.admin_view(view), name=name) for route, name, view in self.pages]
        return [*pages, *super().get_urls()]

    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The site has one sign-in page, which limits guesses."""
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        context = {
            "campaigns": access.campaigns_run_by(request.user).order_by("name"),
            "may_start": access.may_start_campaigns(request.user),
        }
        return super().index(request, context | (extra_context or {}))

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        menu = sorted((page for page in self.campaign_pages if page.label), key=lambda page: page.rank)
        return {**super().each_context(request), "campaign_menu": menu}


site = Site()
