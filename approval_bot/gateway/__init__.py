"""From proposal to install. It knows nothing of Telegram."""
