"""Each feature is plugged into the gateway by one `wire(features, settings)` here."""
