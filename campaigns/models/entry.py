from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from campaigns.models.campaign import Campaign
from rules.log.chain import Link
from rules.log.record import Record


class Entry(models.Model):
    """One link of the chain. Database triggers refuse to change or delete it."""

    campaign = models.ForeignKey(
        Campaign, models.PROTECT, related_name="entries", db_index=False, verbose_name=_("campaign")
    )
    seq = models.PositiveIntegerField(_("number"))
    salt = models.CharField(max_length=32)
    body = models.TextField()
    hash = models.CharField(max_length=64)

    # Copies of what the body says, to filter on. `verify` checks them against it.
    type = models.CharField(_("type"), max_length=40)
    visibility = models.CharField(max_length=7)
    actor = models.PositiveIntegerField(null=True)
    place = models.PositiveIntegerField()
    cause = models.PositiveIntegerField(null=True)
    success = models.BooleanField(null=True)

    idempotency_key = models.CharField(max_length=64, blank=True)  # hashed with the actor
    request_digest = models.CharField(max_length=64, blank=True)

    class Meta:
        verbose_name = _("entry")
        verbose_name_plural = _("entries")
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="one_entry_per_seq"),
            models.UniqueConstraint(
                fields=["campaign", "idempotency_key"],
                condition=models.Q(idempotency_key__gt=""),
                name="one_entry_per_key",
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "type", "seq"], name="entries_by_type"),
            models.Index(
                fields=["campaign", "cause", "seq"], condition=models.Q(cause__isnull=False), name="entries_by_cause"
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.seq}"

    @cached_property
    def record(self) -> Record:
        return self.campaign.codec.record(self.body)

    @property
    def link(self) -> Link:
        return Link(self.seq, self.hash, self.salt, self.body)
