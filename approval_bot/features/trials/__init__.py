"""Does a gene change what a model does? Measured against nothing and against a placebo."""
