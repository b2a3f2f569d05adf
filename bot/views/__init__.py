"""Every word, button and picture that a player sees."""
