"""The parser of a random table's text: numbered ranges, a weighted list or a plain list."""
