"""The nightly request to a model: who may be asked, what is sent, and what the reply is worth."""
