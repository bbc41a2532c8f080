"""The use cases and their permissions, with no Discord types.

Any function that takes a `CommandContext` can raise `UserError`: for a channel with no campaign, a
caller without permission, a name that matches nothing, or an action that the rules forbid. A
docstring names only the conditions that are particular to its function.
"""
