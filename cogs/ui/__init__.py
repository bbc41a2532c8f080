"""The reply model and its rendering. Nothing here knows a feature."""
