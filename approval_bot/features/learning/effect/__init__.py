"""Whether a mistake stopped once its rule was installed."""
