# frozen_string_literal: true

module Facts
  # What Redis knows. A process counts while its heartbeat is fresh, which errs low after an outage of Redis.
  Queues = Struct.new(:jobs, :workers, :study_processes, :script_running, :idle, :backup) do
    def self.unknown
      new(0, 0, 0, false, {}, {})
    end

    def self.read(redis)
      names = CONTRACT[:queues]
      workers, studies, scripts = processes(redis, names.values_at(:simulations, :analyses, :wrappers))
      new(CONTRACT[:workerQueues].sum { |queue| redis.llen("resque:queue:#{queue}") }, workers.size, studies.size,
          scripts.any? { |id| redis.get("resque:worker:#{id}") }, idle(redis), redis.hgetall(CONTRACT[:backupNote]))
    end

    # A process's id is <pod>:<process id>:<queues>. Its heartbeat is in UTC, so it compares as text.
    def self.processes(redis, queues)
      fresh = (Time.at(redis.time.first) - CONTRACT[:silenceSeconds]).utc.iso8601
      living = redis.hgetall('resque:workers:heartbeat').select { |_, time| time >= fresh }.keys
      queues.map { |queue| living.select { |id| id[/[^:]*\z/].split(',').include?(queue) } }
    end

    # For each study, how many of its running datapoints use no CPU. The additions keep these keys.
    def self.idle(redis)
      keys = redis.scan_each(match: "resque:#{format(CONTRACT[:idleKey], '*', '*')}", count: 5000).to_a
      keys.uniq.map { |key| key.split(':')[2] }.tally
    end
  end
end
