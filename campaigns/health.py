from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from campaigns.models import Job


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Job.objects.exists()
    except DatabaseError:
        return JsonResponse({"database": "down"}, status=503)
    return JsonResponse({"database": "ok"})
