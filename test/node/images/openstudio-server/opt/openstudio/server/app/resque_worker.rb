require 'socket'
require_relative 'resque'

module Resque
  # Behaves as a worker of Resque 2.6.0 does: keys, titles, signals, heartbeat, pruning, and death without Redis.
  class Worker
    POLL_SECONDS = 5
    HEARTBEAT_SECONDS = 60
    PRUNE_SECONDS = 300
    HEARTBEATS = 'resque:workers:heartbeat'.freeze

    def initialize(queues)
      @queues = queues
      @id = "#{Socket.gethostname}:#{Process.pid}:#{queues.join(',')}"
    end

    # Any error of Redis ends the process.
    def work
      start
      (work_one_job || idle) until @stopping
      leave
    rescue StandardError => e
      App.log('resque', "Failed to start worker : #{e.inspect}")
      leave(e.class.name)
    end

    private

    def redis
      Resque.redis
    end

    def title(text)
      $PROGRAM_NAME = "resque-2.6.0: #{text}"
    end

    def start
      $PROGRAM_NAME = 'resque: Starting'
      trap('QUIT') { @stopping = true }
      trap('TERM') { ENV['GRACEFUL_TERM'] ? @stopping = true : stop_now }
      trap('INT') { stop_now }
      start_heartbeat
      prune
      redis.sadd('resque:workers', [@id])
      redis.set("resque:worker:#{@id}:started", Time.now.to_s)
    end

    def stop_now
      @stopping = true
      Process.kill('KILL', @child) if @child
    end

    # One failure ends the heartbeat for good, while the worker goes on.
    def start_heartbeat
      redis.hdel(HEARTBEATS, @id)
      @heartbeat = Thread.new do
        loop do
          redis.hset(HEARTBEATS, @id, Time.at(redis.time.first).iso8601)
          App.pause HEARTBEAT_SECONDS
        end
      end
    end

    def prune
      lock_seconds = (HEARTBEAT_SECONDS * App::TIME_SCALE).ceil
      return unless redis.set('resque:pruning_dead_workers_in_progress', @id, ex: lock_seconds, nx: true)

      oldest = Time.at(redis.time.first) - (PRUNE_SECONDS * App::TIME_SCALE)
      redis.hgetall(HEARTBEATS).each do |id, beat|
        unregister(id, 'Resque::PruneDeadWorkerDirtyExit') if Time.parse(beat) < oldest
      end
      redis.smembers('resque:workers').each { |id| unregister(id, 'Resque::DirtyExit') if gone_from_this_pod?(id) }
    end

    def gone_from_this_pod?(id)
      host, pid, queues = id.split(':')
      host == Socket.gethostname && queues == @queues.join(',') && `ps -o args= -p #{pid}` !~ /resque/
    end

    def idle
      title "Waiting for #{@queues.join(',')}"
      App.pause POLL_SECONDS
    end

    def reserve
      return if redis.get('resque:pause-all-workers') == 'true'

      @queues.each do |queue|
        payload = redis.lpop("resque:queue:#{queue}") or next
        return { 'queue' => queue, 'run_at' => Time.now.utc.iso8601, 'payload' => JSON.parse(payload) }
      end
      nil
    end

    def work_one_job
      job = reserve or return false
      redis.set("resque:worker:#{@id}", JSON.generate(job))
      title "Processing #{job['queue']} since #{Time.now.to_i} [#{job['payload']['class']}]"
      App.log('resque', "got: #{job['payload']}")
      @child = fork { perform(job) }
      title "Forked #{@child} at #{Time.now.to_i}"
      _, status = Process.wait2(@child)
      @child = nil
      Resque.record_failure(@id, job, 'Resque::DirtyExit', "Child process received #{status}") if status.signaled?
      redis.del("resque:worker:#{@id}")
      ['processed', "processed:#{@id}"].each { |stat| redis.incr("resque:stat:#{stat}") }
    end

    def perform(job)
      reconnect
      Object.const_get(job['payload']['class']).perform(*job['payload']['args'])
      App.log('resque', "done: #{job['payload']}")
    rescue StandardError => e
      App.log('resque', "#{job['payload']} failed: #{e.inspect}")
      Resque.record_failure(@id, job, e.class.name, e.message)
    ensure
      exit!
    end

    def reconnect(tries = 0)
      redis.disconnect!
      redis.ping
    rescue Redis::BaseConnectionError
      raise if (tries += 1) > 3

      App.pause tries
      retry
    end

    # Raises the error that ended the heartbeat, if one did, and then leaves its keys behind.
    def leave(exception = 'Resque::DirtyExit')
      @heartbeat&.kill&.join
      unregister(@id, exception)
    end

    def unregister(id, exception)
      job = redis.get("resque:worker:#{id}")
      Resque.record_failure(id, JSON.parse(job), exception, "Worker #{id} did not gracefully exit") if job
      redis.srem('resque:workers', [id])
      redis.del("resque:worker:#{id}", "resque:worker:#{id}:started", "resque:stat:processed:#{id}")
      redis.hdel(HEARTBEATS, id)
    end
  end
end
