"""Replies, and parts of replies, that more than one feature shows."""
