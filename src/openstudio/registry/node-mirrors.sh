#!/bin/sh
# Keeps containerd's settings in each folder under /mirrors. The arguments are pairs: a registry, and its hosts.toml.
set -eu
trap 'exit 0' TERM
mark="# Written by OpenStudio Server in the namespace $OWNER"

# containerd cannot look up a Service, but it can reach its address.
with_address() {
  case $1 in
  *"//${REGISTRY_SERVICE:-none}:"*) ;;
  *) printf '%s\n' "$1" && return ;;
  esac
  address=$(getent hosts "$REGISTRY_SERVICE") || return
  address=${address%% *}
  case $address in *:*) address="[$address]" ;; esac
  printf '%s\n' "$1" | sed "s|//$REGISTRY_SERVICE:|//$address:|"
}

write_all() {
  while [ $# -gt 0 ]; do
    if text=$(with_address "$2"); then
      mkdir -p "$1"
      # By renaming, so that containerd never reads half a file.
      printf '%s\n%s\n' "$mark" "$text" >"$1/hosts.new"
      mv "$1/hosts.new" "$1/hosts.toml"
      echo "wrote $1"
    else
      echo "cannot look up $REGISTRY_SERVICE yet, so $1 stays as it is"
      pause=2
    fi
    shift 2
  done
}

remove_others() {
  for file in */hosts.toml; do
    case " $* " in *" ${file%/*} "*) continue ;; esac
    if grep -qsxF "$mark" "$file"; then
      rm "$file"
      # A folder without settings would still hide those of _default. It stays if it holds certificates.
      rmdir "${file%/*}" 2>/dev/null || true
      echo "removed ${file%/*}"
    fi
  done
}

for folder in /mirrors/*; do
  cd "$folder"
  remove_others "$@"
done

while true; do
  pause=$REFRESH_SECONDS
  for folder in /mirrors/*; do
    cd "$folder"
    write_all "$@"
  done
  sleep "$pause" &
  wait
done
