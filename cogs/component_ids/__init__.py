"""The id of every button, menu and modal of the shared features, by the feature that handles it.

They are declared apart from their handlers, so that any feature can add any component to a reply.
A field called `menu_offset` only makes the ids of several menus in one message differ.
"""
