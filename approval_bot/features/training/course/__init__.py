"""A course as it is designed, taught and recorded. It knows nothing of the gateway."""
