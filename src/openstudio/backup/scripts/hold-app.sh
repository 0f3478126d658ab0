# shellcheck shell=bash
# Keeps the app and recovery off the data while a restore replaces it.

# Recovery does nothing while another holds its lock. Ours never expires, so it outlasts a killed restore.
readonly RECOVERY_LOCK=recovery:lock
# Each job of the app looks for this key every 5 seconds, and then ends: see app/additions/restore.rb.
readonly RESTORING=resque:restoring
# Three of Resque's heartbeats. The entries of dead pods linger.
readonly SILENCE_SECONDS=180

# Waiting jobs, and recovery's notes, are about the data that is being replaced.
hold_app() {
  redis "
    for _, pattern in ipairs({'resque:queue:*', 'resque:analysis:*:queuing', 'recovery:*'}) do
      for _, key in ipairs(redis.call('KEYS', pattern)) do redis.call('UNLINK', key) end
    end
    redis.call('SET', '$RECOVERY_LOCK', '$LOCK_HOLDER')
    return redis.call('SET', '$RESTORING', 1, 'EX', 60)" >/dev/null
}

release_app() {
  redis "
    if redis.call('GET', '$RECOVERY_LOCK') == '$LOCK_HOLDER' then redis.call('DEL', '$RECOVERY_LOCK') end
    return redis.call('DEL', '$RESTORING')" >/dev/null
}

running_jobs() {
  local beats
  beats=$(redis "
    local beats = {}
    for _, id in ipairs(redis.call('SMEMBERS', 'resque:workers')) do
      if redis.call('EXISTS', 'resque:worker:' .. id) == 1 then
        table.insert(beats, redis.call('HGET', 'resque:workers:heartbeat', id) or '@0')
      end
    end
    return {ok = table.concat(beats, ',')}") || exit
  printf %s "$beats" | tr , '\n' | date -f - +%s | jq -s "map(select(. > now - $SILENCE_SECONDS)) | length"
}

# A simulation that outlived the switch would write into the restored study.
await_idle_app() {
  local count told=0
  while true; do
    count=$(running_jobs)
    # A job may have queued another as it ended.
    hold_app
    ((count > 0)) || break
    ((count == told)) || echo "waiting for $count jobs of the app to end"
    told=$count
    sleep 2
  done
}
