#!/bin/bash
# Keeps the process that gathers the facts going. web does not depend on it.
while :; do
  (cd /opt/openstudio/server && bundle exec ruby /opt/facts.rb)
  sleep 20
done &
disown -a
