"""The models, interfaces and rules that all the games share."""
