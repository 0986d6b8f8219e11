"""All that is kept on disk: the data folder, the SQLite journal, and backups."""
