"""Text as people type, paste and save it: cleaning it, measuring it and matching names."""
