"""Several approvers: adding and removing them in the chat, and reaching each privately."""
