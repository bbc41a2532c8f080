"""Work that no command starts: due timers, and the events of joining and leaving guilds."""
