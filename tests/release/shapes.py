"""JSON may gain fields, and may not lose one or change its type."""


def fields(value, path=""):
    """Every path in it, and every path with its type. Null is taken for any type."""
    kind = "number" if type(value) in (int, float) else type(value).__name__
    found = {path} if value is None else {path, f"{path}: {kind}"}
    if isinstance(value, dict):
        return found.union(*(fields(inner, f"{path}.{key}") for key, inner in value.items()))
    if isinstance(value, list):
        return found.union(*(fields(inner, f"{path}[]") for inner in value))
    return found


def lost_fields(released, today):
    return sorted(fields(released) - fields(today))
