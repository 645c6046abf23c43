"""`python -m bundling` brings site_builder/bundled/ up to date."""

import sys

from bundling import bundle
from bundling.deno import DenoError

try:
    redone = bundle()
except DenoError as error:
    sys.exit(str(error))
if redone:
    print(f"Bundled {', '.join(redone)}")
