"""The Discord bot. `bot.client` shows how its parts fit together."""
