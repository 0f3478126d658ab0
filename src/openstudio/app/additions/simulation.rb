# frozen_string_literal: true

module Additions
  # Runs a datapoint on one worker at a time, and puts it back rather than let an outage be its result.
  class Simulation
    FAILURE = 'datapoint failure'
    # Reached only by a datapoint that gets to web and then breaks it, each time.
    MOST_RETURNS = 5
    SETTLE_SECONDS = 3

    # Steps in before the app records a failure.
    module WatchesFailure
      def update_one(change, *)
        failing = change.is_a?(Hash) && change.dig('$set', 'status_message') == FAILURE
        Patience.work.before_failure if failing && Patience.work.is_a?(Simulation)
        super
      end
    end

    def initialize(job)
      @job = job
      @id = job.args.first
      @hold = Hold.new('datapoint', @id)
      @began = Time.now
    end

    def perform
      @hold.while_held do
        next Additions.log("dropped a second job for datapoint #{@id}, which has completed") if completed?

        prepare
        yield
      end
    end

    def stopped?
      @study && Patience.once { @study.stopped_since?(@began) }
    end

    # The app has been given an error that an outage caused.
    def disturb
      @disturbed = true
    end

    def before_failure
      give_up('web or a store was away') if @disturbed
    end

    # The signal ends the simulator too, and then the worker, whose successor starts with clean inputs.
    def give_up(reason)
      return if Patience.once { returned_too_often? }

      stopped = stopped?
      Additions.log("datapoint #{@id}: #{stopped ? 'canceled' : 'to run again'}, as #{reason}")
      stopped ? cancel : put_back
      @hold.release
      Process.kill('KILL', Process.getpgrp == Process.pid ? 0 : Process.pid)
    end

    private

    def record(filter = {})
      Study.collection(:data_points).find(filter.merge(_id: @id))
    end

    # The app queues a job first, and only then marks its datapoint as queued.
    def completed?
      record(status: 'completed').any? && sleep(SETTLE_SECONDS) && record(status: 'completed').any?
    end

    # By the pod's name, recovery tells a lost node from a model that kills its worker.
    def prepare
      analysis = record.projection(analysis_id: 1).first&.fetch('analysis_id') or return
      @study = Study.new(analysis)
      Idleness.new(analysis, @id).watch
      record.update_one('$set' => { 'worker_logs.pod' => [Socket.gethostname] })
    end

    # While web is away, a datapoint does not get as far as its simulator.
    def returned_too_often?
      return false if Dir.glob("#{CONTRACT[:dataPath]}/analysis_*/data_point_#{@id}/*.osw").empty?

      key = "returned:#{@id}"
      Resque.redis.incr(key).tap { Resque.redis.expire(key, 7 * 24 * 3600) } > MOST_RETURNS
    end

    def cancel
      ended = { status: 'completed', status_message: Study::CANCELED, run_end_time: Time.now }
      Patience.once { record(status: 'started').update_one('$set' => ended) }
    end

    # Whatever fails here, recovery finds the datapoint.
    def put_back
      Patience.once { record(status: 'started').update_one('$set' => { status: 'queued', run_queue_time: Time.now }) }
      Patience.once { Resque.push(@job.queue, @job.payload) }
    end
  end
end
