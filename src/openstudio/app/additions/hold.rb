# frozen_string_literal: true

module Additions
  # A key in Redis that one process keeps alive while it works. It ends with that process, and outlasts a flush.
  class Hold
    SECONDS = 20
    RENEW_SECONDS = 4

    def self.patiently(&commands)
      Patience.waiting_for('Redis', Outage.method(:redis?), &commands)
    end

    # Recovery reads these keys. The subject is the id of a step, or of an analysis.
    def self.of_study(subject, job)
      new('study', subject, job)
    end

    attr_reader :key

    def initialize(*names)
      @key = ['held', *names].join(':')
      @token = SecureRandom.hex
    end

    # Runs the block, unless a living process has the key.
    def while_held
      return Additions.log("dropped a second job, as another process has #{@key}") unless take

      renewal = Thread.new { renew }
      begin
        yield
      ensure
        renewal.kill.join
        release
      end
    end

    def held?
      !Hold.patiently { holder }.nil?
    end

    def release
      Patience.once { Resque.redis.del(@key) }
    end

    private

    # Not by GET, by which recovery knows a worker that is idle.
    def holder
      Resque.redis.mget(@key).first
    end

    # Outwaits the key of a process that was killed.
    def take
      (0..SECONDS + 1).any? do |tried|
        sleep 1 if tried.positive?
        Hold.patiently { Resque.redis.set(@key, @token, nx: true, ex: SECONDS) || holder == @token }
      end
    end

    def renew
      loop do
        sleep RENEW_SECONDS
        # Killed between a command and its answer, this thread would leave the answer to the next command.
        Thread.handle_interrupt(Object => :never) { Patience.once { Resque.redis.set(@key, @token, ex: SECONDS) } }
      end
    end
  end
end
