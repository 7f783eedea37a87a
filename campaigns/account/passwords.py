"""A forgotten password: a link by e-mail where the site can send one, else from its administrator."""

from typing import Any

from axes.utils import reset as lift_lock_out
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth
from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse, reverse_lazy
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from campaigns.account.arriving import BACKEND
from campaigns.account.forms import AskForResetForm, ChoosePasswordForm


def reset_path(user: User) -> str:
    """It lapses after three days, or as soon as the account signs in or changes its password."""
    who = urlsafe_base64_encode(force_bytes(user.pk))
    return reverse("password_reset_confirm", args=[who, default_token_generator.make_token(user)])


class AskForReset(auth.PasswordResetView):
    form_class = AskForResetForm
    template_name = "account/reset.html"
    subject_template_name = "account/reset_subject.txt"
    email_template_name = "account/reset_email.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.EMAIL_URL:
            return render(request, self.template_name)
        return super().dispatch(request, *args, **kwargs)


def reset_sent(request: HttpRequest) -> HttpResponse:
    return render(request, "account/reset.html", {"sent": True})


class ChoosePassword(auth.PasswordResetConfirmView):
    form_class = ChoosePasswordForm
    template_name = "account/choose_password.html"
    post_reset_login = True
    post_reset_login_backend = BACKEND
    success_url = reverse_lazy("home")

    def form_valid(self, form: Any) -> HttpResponse:
        lift_lock_out(username=form.user.get_username())
        messages.success(self.request, _("Your password is changed."))
        return super().form_valid(form)
