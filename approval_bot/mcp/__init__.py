"""The way in for agents that have no shell: four tools over MCP."""
