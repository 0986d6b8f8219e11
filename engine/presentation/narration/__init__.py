"""What happens at a table and how things stand, in sentences."""
