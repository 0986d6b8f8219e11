"""Small widgets that know nothing of the hub. They take text, never markup."""
