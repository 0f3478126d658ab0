#!/bin/bash
# As in the official image: flags or a settings file alone mean redis-server, which does not run as root.
set -euo pipefail
if [[ $1 == -* || $1 == *.conf ]]; then set -- redis-server "$@"; fi
if [[ $1 == redis-server && $EUID == 0 ]]; then
  chown -R store .
  exec setpriv --reuid=store --regid=store --clear-groups "$0" "$@"
fi
# The official image is built with protected mode off, which only a missing password would show.
if [[ $1 == redis-server ]]; then set -- "$@" --protected-mode no; fi
exec "$@"
