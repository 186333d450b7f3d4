"""`python -m bedroll`, for where the command is not on the PATH."""

from bedroll.cli import main

if __name__ == "__main__":
    main()
