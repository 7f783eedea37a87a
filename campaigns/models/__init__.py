from campaigns.models.caches import Dispute, Mark, Mention, Move, Sheet, Snapshot
from campaigns.models.campaign import Campaign, Invite, Member, Recap
from campaigns.models.entry import Entry
from campaigns.models.job import Job
from campaigns.models.token import Token
from campaigns.models.webhook import Webhook

__all__ = [
    "Campaign",
    "Dispute",
    "Entry",
    "Invite",
    "Job",
    "Mark",
    "Member",
    "Mention",
    "Move",
    "Recap",
    "Sheet",
    "Snapshot",
    "Token",
    "Webhook",
]
