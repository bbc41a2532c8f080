"""/gm: NPCs, encounters, notes, throw requests, reminders and homebrew."""
