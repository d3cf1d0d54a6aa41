"""A reader's question, and how far its published answer is off."""
