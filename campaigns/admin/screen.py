from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from campaigns.admin.tools import gm_page, page
from campaigns.reading.reader import Reader


@gm_page("", "screen", _("Screen"), rank=1)
def screen(request: HttpRequest, reader: Reader) -> HttpResponse:
    return page(request, reader, "admin/campaign_page.html", reader.campaign.name)
