import sys

from anygist.cli import run

if __name__ == "__main__":
    sys.exit(run())
