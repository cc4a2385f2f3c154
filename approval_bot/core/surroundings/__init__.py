"""What shapes an agent besides its model: its places, and what it remembers."""
