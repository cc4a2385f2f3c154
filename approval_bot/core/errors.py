"""The one kind of error that is meant for people."""


class Refused(Exception):
    """Something that we will not or cannot do, with its cause and what to do about it."""

    def __init__(self, cause: str, remedy: str = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause
        self.remedy = remedy
