# shellcheck shell=bash
# The image has no client for Redis.

# Runs Lua in Redis, and prints the answer, which must be one line.
redis() (
  LC_ALL=C
  send() {
    printf '*%d\r\n' $#
    for word; do printf '$%d\r\n%s\r\n' "${#word}" "$word"; done
  }
  receive() {
    IFS=$'\r' read -r -t 60 answer _ || fail "Redis did not answer"
    [[ $answer != -* ]] || fail "Redis refused: $(without_secrets <<<"${answer:1}")"
  }
  exec 5<>"/dev/tcp/${QUEUE_ADDRESS/://}" || fail "cannot reach Redis"
  send AUTH "$REDIS_PASSWORD" >&5
  receive <&5
  send EVAL "$1" 0 >&5
  receive <&5
  echo "${answer:1}"
)
