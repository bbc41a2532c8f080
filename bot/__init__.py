"""The bot process: command line, settings, Discord client, services, store and exports."""
