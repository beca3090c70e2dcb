#!/usr/bin/env bash
# The checks are in upcard-checks.pyz. They need Python 3.11 or newer, and nothing else.
set -euo pipefail

if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install -y python3.11
fi
