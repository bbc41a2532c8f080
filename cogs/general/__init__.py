"""Commands that give information: /lookup, /help and /privacy."""
