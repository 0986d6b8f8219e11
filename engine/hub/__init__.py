"""The tables, and the only writer of them. Private: its shape may change between releases.

Start at `hub.Hub`. A connection acts through a `visitor.Visitor`, and reads `views.Update`s.
"""
