"""What runs inside an agent's turn. It imports only the cheapest of the standard library."""
