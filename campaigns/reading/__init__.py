"""What a member reads, in their language and within what `access` allows. Shared by the API, admin and pages."""
