"""What is built on the gateway. Each feature owns its wiring, commands and views."""
