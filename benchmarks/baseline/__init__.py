"""The product's site with two things added: the view that a roll is compared to, and a count of queries."""
