# frozen_string_literal: true

module Additions
  # One look for the datapoints and steps that a study waits for, and that no queue and no process has.
  class LostWork
    PAGE = 1000
    UPLOAD_SECONDS = 3600

    attr_reader :datapoints, :steps

    # Reads in the order in which a job moves, so that one on the move is seen.
    def initialize(study)
      @study = study
      loose = unqueued(ids_of(watched)) - Claims.living_subjects
      @datapoints = loose.each_slice(PAGE).flat_map { |page| still_owed(unheld(page)) }
      @steps = open_steps.reject { |step| step[:unwatched] || taken?(step) }
    end

    def any?
      datapoints.any? || steps.any?
    end

    # Looks again first, as a hold that Redis has lost is back after its next renewal.
    def queue_again
      return unless any?

      sleep Hold::RENEW_SECONDS + 1
      second = LostWork.new(@study)
      (datapoints & second.datapoints).each_slice(PAGE) { |page| queue_datapoints(page) }
      (steps & second.steps).each { |step| Resque.push(step[:queue], step[:job]) }
    end

    private

    # A worker without the additions keeps no hold and notes no pod, so only time shows that it has gone.
    def watched
      seconds = (@study.analysis['run_workflow_timeout'] || CONTRACT[:timeoutSeconds]) + UPLOAD_SECONDS
      unwatched = { status: 'started', 'worker_logs.pod' => nil, run_start_time: { '$gt' => Time.now - seconds } }
      CONTRACT[:outstanding].merge('$nor' => [unwatched])
    end

    def ids_of(filter)
      @study.datapoints(filter).projection(_id: 1).map { |found| found['_id'] }
    end

    # The arguments of each job. In one command, as pages would skip jobs while workers shift the list.
    def waiting(queue)
      Resque.redis.lrange("queue:#{queue}", 0, -1).map { |job| JSON.parse(job)['args'] }
    end

    def unqueued(ids)
      ids.empty? ? ids : ids - CONTRACT[:workerQueues].flat_map { |queue| waiting(queue).map(&:first) }
    end

    def unheld(ids)
      holders = Resque.redis.mget(*ids.map { |id| Hold.new('datapoint', id).key })
      ids.zip(holders).reject(&:last).map(&:first)
    end

    def still_owed(ids)
      ids_of(owed(ids))
    end

    def owed(ids)
      { _id: { '$in' => ids }, status: { '$in' => Study::UNDER_WAY } }
    end

    def open_steps
      open = @study.steps(Study::OPEN.merge(status_message: { '$ne' => Study::CANCELED }))
      open.sort(index: 1).map { |step| UnfinishedSteps.job_of(step) }
    end

    def taken?(step)
      id = step[:subject]
      waiting(step[:queue]).any? { |arguments| [id, { '$oid' => id }].include?(arguments[2]) } ||
        Hold.of_study(id, step[:job][:class]).held?
    end

    # Byte for byte as the app writes a job, so that a stop removes it.
    def queue_datapoints(ids)
      queued = { status: 'queued', run_queue_time: Time.now }
      @study.datapoints(owed(ids)).update_many(Outcomes::FORGET_RERUNS.merge('$set' => queued))
      jobs = ids.map { |id| JSON.generate(class: CONTRACT[:jobs][:simulate], args: [id]) }
      Resque.redis.rpush("queue:#{CONTRACT[:workerQueues].last}", jobs)
    end
  end
end
