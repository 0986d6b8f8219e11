"""The SSH server: who is calling, how much they may take, and what each channel is given."""
