"""The commands that only one game has. A game that needs none has no module here."""
