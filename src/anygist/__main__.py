import sys

from anygist.cli import main

sys.exit(main())
