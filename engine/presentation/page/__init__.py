"""The page's protocol: what it is sent and what it can send. Start at `frames`."""
