"""The parts of a `CommandContext`: one command's views of a campaign's stored state."""
