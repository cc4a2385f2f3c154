"""What helps a person to judge a proposal: the diff, warnings and look-alikes."""
