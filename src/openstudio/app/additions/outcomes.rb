# frozen_string_literal: true

module Additions
  # Sorts the datapoints of a study by what has become of them.
  class Outcomes
    # A measure can cancel its own datapoint, which is a result. Only such a run leaves both of these logs.
    RAN_TO_ITS_END = { 'sdp_log_file.0' => { '$exists' => true },
                       'result_files.display_name' => 'Datapoint Simulation Log' }.freeze
    FILTERS = {
      notQueued: { status: 'na' },
      waiting: { status: 'queued' },
      running: { status: 'started' },
      canceled: { status: 'completed', status_message: Study::CANCELED, '$nor' => [RAN_TO_ITS_END] },
      failed: { status: 'completed', status_message: Simulation::FAILURE }
    }.freeze
    # Recovery counts its reruns in this log.
    FORGET_RERUNS = { '$unset' => { 'worker_logs.recovery' => true } }.freeze
    AS_NEW = { status: 'na', status_message: '', results: {}, sdp_log_file: [], job_id: nil,
               run_queue_time: nil, run_start_time: nil, run_end_time: nil }.freeze

    def initialize(study)
      @study = study
    end

    def counts
      found = FILTERS.transform_values { |filter| count(filter) }
      found.merge(done: [count(status: 'completed') - found[:canceled] - found[:failed], 0].max)
    end

    # A batch run then takes them for new. The worker removes their old files.
    def reopen(outcome)
      @study.datapoints(FILTERS.fetch(outcome)).update_many(FORGET_RERUNS.merge('$set' => AS_NEW))
    end

    private

    def count(filter)
      @study.datapoints(filter).count_documents
    end
  end
end
