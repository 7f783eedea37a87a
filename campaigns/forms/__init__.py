from campaigns.forms.command import CommandForm

__all__ = ["CommandForm"]
