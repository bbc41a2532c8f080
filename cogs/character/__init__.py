"""Characters: creating and editing them, their sheets, health, advancement and speech."""
