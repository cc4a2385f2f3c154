"""The way in from Telegram."""
