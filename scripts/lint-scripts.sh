#!/usr/bin/env bash
# Runs shellcheck and rubocop on every shell and Ruby file, found by its name or its first line.
set -euo pipefail
cd "$(dirname "$0")/.."
linters=$PWD/.tools/linters

# Debian's packages, and what this machine lacks to run them, are unpacked and not installed.
if [[ ! -d $linters/usr ]]; then
  rm -rf "$linters"
  mkdir -p "$linters"/{lists,archives}/partial
  apt=(apt-get -qq -o "Dir::State::Lists=$linters/lists" -o "Dir::Cache=$linters" -o Debug::NoLocking=1)
  "${apt[@]}" update
  "${apt[@]}" install --download-only --reinstall --no-install-recommends shellcheck rubocop
  for archive in "$linters"/archives/*.deb; do dpkg-deb --extract "$archive" "$linters/root"; done
  mv "$linters/root/usr" "$linters/usr"
fi

lint() {
  local linter=$1 first_line=$2
  shift 2
  # shellcheck disable=SC2016
  local with_linters='mount -t overlay -o "lowerdir=$0/usr:/usr" none /usr && exec "$@"'
  {
    git ls-files --cached --others --exclude-standard -- "$@"
    git grep --untracked --line-number -E "^#!.*[/ ]($first_line)$" | sed -n 's/:1:#!.*//p'
  } | sort -u | xargs -d '\n' unshare --map-root-user --mount sh -c "$with_linters" "$linters" "$linter"
}

lint shellcheck 'sh|bash' '*.sh'
lint rubocop ruby '*.rb' '*Rakefile'
