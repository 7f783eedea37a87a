"""Deleting a whole campaign: the only way that entries ever go."""

from django.db import transaction

from campaigns.log.append import lock
from campaigns.models import Campaign, Entry


def purge(campaign_id: int) -> None:
    with transaction.atomic():
        campaign = lock(campaign_id)
        Campaign.objects.filter(pk=campaign_id).update(purging=True)
        Entry.objects.filter(campaign=campaign).delete()
        campaign.delete()
