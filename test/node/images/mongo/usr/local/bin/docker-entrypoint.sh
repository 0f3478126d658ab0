#!/bin/bash
# As in the official image: flags alone mean mongod, and the root user is made on an empty data folder only.
set -euo pipefail
if [[ $1 == -* ]]; then set -- mongod "$@"; fi
[[ $1 == mongod ]] || exec "$@"
if [[ $EUID == 0 ]]; then
  mkdir -p /data/db
  chown -R store /data/db
  exec setpriv --reuid=store --regid=store --clear-groups "$0" "$@"
fi

if [[ -n ${MONGO_INITDB_ROOT_USERNAME:-} && -n ${MONGO_INITDB_ROOT_PASSWORD:-} ]]; then
  if [[ ! -e /data/db/WiredTiger ]]; then
    "$@" --bind_ip 127.0.0.1 --fork --logpath /tmp/first-start.log
    create-root-user
    mongod --shutdown
  fi
  set -- "$@" --auth
fi
[[ " $*" == *' --bind_ip'* ]] || set -- "$@" --bind_ip_all
exec "$@"
