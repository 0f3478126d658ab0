told=
quit() {
  case "$told " in *" $1:$2 "*) return ;; esac
  told="$told $1:$2"
  kill -QUIT "$2"
}
while pgrep -f '^resque|resque:wor[k]|/start-worker[s]' >/dev/null; do
  for pid in $(pgrep -f '^resque-[0-9]'); do
    parent=$(ps -o ppid= -p "$pid") || continue
    case "$(ps -o args= -p $parent 2>/dev/null)" in resque*) ;; *) quit working "$pid" ;; esac
  done
  for pid in $(pgrep -f 'rake .*resque:wor[k] *$'); do
    pgrep -P "$pid" >/dev/null || quit loading "$pid"
  done
  pkill -f 'bin/wait-for-i[t] '
  sleep 1
done
