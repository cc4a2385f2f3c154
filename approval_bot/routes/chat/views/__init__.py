"""The questions and hints with which the chat answers."""
