"""The entry point of `python -m bot`."""

from bot.cli import app

if __name__ == "__main__":
    app(prog_name="skillthrow")
