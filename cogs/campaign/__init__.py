"""/campaign: starting a campaign, its members, channels and house rules, and its export file."""
