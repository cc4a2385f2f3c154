"""Reading any host's transcripts as neutral steps. `reading.steps_in` is the plain way in."""
