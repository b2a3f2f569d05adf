"""Everything that the bot sends unasked. `courier` says how each message is sent just once."""
