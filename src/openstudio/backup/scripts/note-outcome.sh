#!/usr/bin/env bash
# note-outcome.sh EXIT_STATUS: leaves a backup's outcome in Redis, where the metrics find it.
# shellcheck source-path=SCRIPTDIR
set -euo pipefail
source "${BASH_SOURCE%/*}/redis.sh"

# In place of backup-common.sh's, as that file may be what failed.
fail() {
  exit 1
}

now=$(date +%s)
case $1 in
  0) fields="'good', 'goodTime', $now" ;;
  "$EXIT_NOTHING_SAVED") fields="'empty'" ;;
  "$EXIT_AT_RISK") fields="'at-risk', 'goodTime', $now" ;;
  *) fields="'failed'" ;;
esac
redis "return redis.call('HSET', '$BACKUP_NOTE', 'time', $now, 'outcome', $fields)"
