from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from campaigns.admin.tools import gm_page, page
from campaigns.reading.reader import Reader
from campaigns.reading.reference import reference


@gm_page("rules/", "rules", _("Rules"), rank=59)
def rules(request: HttpRequest, reader: Reader) -> HttpResponse:
    search = request.GET.get("search", "")
    return page(request, reader, "admin/reference.html", _("Rules"), tables=reference(reader, search), search=search)
