"""What an agent's account can do, through the inbox or over HTTP."""
