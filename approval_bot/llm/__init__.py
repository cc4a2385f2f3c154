"""One client for any OpenAI-compatible endpoint. Its library is imported by the first call."""
