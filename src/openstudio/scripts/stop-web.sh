#!/bin/sh
# Serves for a minute more, while traffic moves, and until the wrapper job is done. Then nginx finishes its requests.
{
  sleep 60
  while pgrep -f '^resque' >/dev/null || ! pkill -QUIT -f '^nginx: master'; do sleep 1; done
} &
