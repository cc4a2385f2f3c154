"""The clock, dates as others write them, and what is due."""
