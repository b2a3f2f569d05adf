"""The rules of play. Nothing here knows Discord, and the time always comes from a given clock."""
