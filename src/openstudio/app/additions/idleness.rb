# frozen_string_literal: true

module Additions
  # Says in Redis that a datapoint uses no CPU. By the clock alone, one that waits for a lock looks like a long one.
  class Idleness
    LOOK_SECONDS = Float(ENV.fetch('ADDITIONS_LOOK_SECONDS', 60))
    LOOKS = 15
    # Of one CPU, in Linux's 100 ticks a second. Waiting, and following the logs, take less.
    BUSY_TICKS = 0.05 * 100 * LOOK_SECONDS

    def initialize(study, datapoint)
      @key = format(CONTRACT[:idleKey], study, datapoint)
    end

    # It ends with the job's process, and the key soon after.
    def watch
      Thread.new do
        idle_looks = 0
        loop do
          before = ticks
          sleep LOOK_SECONDS
          idle_looks = (ticks - before).abs < BUSY_TICKS ? idle_looks + 1 : 0
          Patience.once { Resque.redis.set(@key, 1, ex: (2 * LOOK_SECONDS).ceil) } if idle_looks >= LOOKS
        end
      end
    end

    private

    # Of every process in the container, with its children that have ended. A worker runs one job at a time.
    def ticks
      Dir.glob('/proc/[0-9]*/stat').sum do |file|
        File.binread(file).rpartition(') ').last.split[11, 4].to_a.sum(&:to_i)
      rescue SystemCallError
        0
      end
    end
  end
end
