"""Links and `ssh` lines that lead to this server, and their QR codes."""
