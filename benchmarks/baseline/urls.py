from django.urls import include, path
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from benchmarks.baseline.models import Row


class InsertRow(APIView):
    """The least that a write can cost here: same middleware, authentication, JSON and durability; no serializer."""

    def post(self, request: Request) -> Response:
        return Response({"id": Row.objects.create(text=str(request.data)).pk}, 201)


urlpatterns = [path("api/v1/baseline/", InsertRow.as_view()), path("", include("config.urls"))]
