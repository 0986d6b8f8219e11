"""Pictures made of terminal cells. Nothing here knows Textual or the hub."""
