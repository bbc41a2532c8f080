"""/play: one private panel from which a player or a GM reaches the other features."""
