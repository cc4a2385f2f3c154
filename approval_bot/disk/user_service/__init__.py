"""The bot as a service of the user's own account. `deploy/` links to the two files here."""
