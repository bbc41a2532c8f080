"""The path from an interaction to its reply, which every handler shares."""
