#!/bin/bash
# Lets nginx hold as many requests as Passenger's queue does. If the image's file does not allow it, web starts as it is.
# Each waiting request holds open files in nginx and Passenger, and containerd 2 can give just 1,024.
ulimit -Sn hard
(
  conf=/opt/nginx/conf/nginx.conf
  unchanged() {
    echo "nginx keeps the image's limits, as $1"
    exit
  }
  [[ "$MAX_REQUESTS $MAX_POOL" =~ ^[1-9][0-9]*\ [1-9][0-9]*$ ]] || unchanged 'MAX_REQUESTS or MAX_POOL is not a count'
  requests=$((MAX_REQUESTS + MAX_POOL))
  # One to the client and one to Passenger, and any one process may get them all. The rest is for static files.
  connections=$((2 * requests + 1024))
  stated=$(sed -En 's/^\s*worker_connections\s+([0-9]+)\s*;.*/\1/p' $conf)
  [[ $stated =~ ^[0-9]+$ ]] || unchanged "$conf does not state worker_connections once"
  ((stated < connections)) || unchanged "it has $stated connections already"
  # Each process sets memory aside for every connection, and `auto` starts one for each CPU of the node.
  edits="s/^(\s*worker_connections\s+)[0-9]+/\1$connections/; s/^(\s*worker_processes\s+)auto/\12/"
  # A burst must not overflow either backlog. The kernel caps both at net.core.somaxconn.
  edits+="; s/^(\s*listen\s+[0-9.:]+)\s*;/\1 backlog=$connections;/"
  grep -q passenger_socket_backlog $conf || edits+="; s/^\s*passenger_root\s/passenger_socket_backlog $connections;\n&/"
  if ! { sed -E "$edits" $conf >$conf.new && /opt/nginx/sbin/nginx -qt -c $conf.new && mv $conf.new $conf; }; then
    unchanged "$conf could not be changed"
  fi
  # Two connections, and the file in which an upload waits.
  files=$(ulimit -Sn)
  ((files >= 3 * requests)) || echo "the node allows $files open files, which is enough for $((files / 3)) requests at once"
  echo "nginx has $connections connections in each process, for $requests requests at once"
)
