"""Combat: attacks, turns, declarations, the round card, forecasts and rewards."""
