from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation


class PagesLocaleMiddleware(LocaleMiddleware):
    """Pages follow the person's language. The API and the probes stay English."""

    def process_request(self, request: HttpRequest) -> None:
        if _is_for_a_program(request):
            translation.activate(settings.LANGUAGE_CODE)
        else:
            super().process_request(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if _is_for_a_program(request):
            return response
        return super().process_response(request, response)


def _is_for_a_program(request: HttpRequest) -> bool:
    return request.path_info.startswith(("/api/", "/health", "/readyz"))
