"""What `sync` does on an agent's machine. It has no database, and decides nothing."""
