"""The commands of the chat, the same on every route: parse, call one use case, render."""
