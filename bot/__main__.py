"""`make24-bot`, also `python -m bot`."""


def main() -> None:
    # Every spawned worker imports this module, and has no use for Discord or a database.
    from bot.cli import app

    app(prog_name="make24-bot")


if __name__ == "__main__":
    main()
