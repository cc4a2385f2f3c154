"""Reading the hosts' transcripts: failed calls, what fixed them, and the user's feedback."""
