"""The rules of the games. This package is pure: no Discord, SQL or clock, and dice are injected."""
