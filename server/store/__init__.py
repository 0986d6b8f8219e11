"""All that the server keeps on disk: the data folder, the SQLite journal, and backups."""
