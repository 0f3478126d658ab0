#!/bin/bash
# Replaces Resque processes, which exit when Redis is away, until the pod drains.
# Without arguments it runs COUNT of them. With arguments it becomes those, and stands by for the one they start.
rm -f /tmp/draining @STEPS_IN_ORDER_FILE@
cd /opt/openstudio/server || exit
keep_one() {
  until [[ -e /tmp/draining ]]; do
    wait-for-it -q -t 0 db:27017 && wait-for-it -q -t 0 queue:6379 && [[ ! -e /tmp/draining ]] &&
      bundle exec rake environment resque:work
    sleep 2
  done
}
if (($# > 0)); then
  {
    until pgrep -f '^nginx: master' && ! pgrep -f '^resque|rake .*resque:work *$'; do sleep 5; done >/dev/null
    keep_one
  } &
  exec "$@"
fi
keep_one &
# A second process could run a study's batch before its sampling, unless the first has found that it can prevent that.
until [[ -e @STEPS_IN_ORDER_FILE@ || -e /tmp/draining ]]; do sleep 2; done
for ((started = 1; started < COUNT; started++)); do keep_one & done
wait
