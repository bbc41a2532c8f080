"""The use cases that only one game has. Each raises `UserError` in a campaign of another game."""
