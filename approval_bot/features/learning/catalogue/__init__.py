"""Known classes of failure, each with its remedy. The classes are data, in `classes/`."""
