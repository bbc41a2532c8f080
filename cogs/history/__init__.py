"""The journal: /log and /undo."""
