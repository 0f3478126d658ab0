# frozen_string_literal: true

module Additions
  # An analysis as MongoDB has it. Its steps are the documents of `jobs`, each with our notes in `additions`.
  class Study
    UNDER_WAY = CONTRACT[:unfinished]
    CANCELED = 'datapoint canceled'
    # A step that the client asked web to run within its request has no job in Resque.
    OPEN = { 'initial_options.without_delay' => { '$nin' => [true, 'true'] },
             '$or' => [{ status: { '$in' => UNDER_WAY } }, { 'additions.open' => true }] }.freeze

    class << self
      def check
        Cures.need_model('Analysis', 'analyses', %w[run_flag status_message])
        Cures.need_model('Job', 'jobs', %w[analysis_id analysis_type index initial_options status status_message])
        Cures.need_model('DataPoint', 'data_points', %w[analysis_id job_id status status_message worker_logs])
      end

      def collection(name)
        Mongoid.default_client[name]
      end
    end

    attr_reader :id

    def initialize(id)
      @id = id
    end

    def analysis
      fields = { name: 1, display_name: 1, status_message: 1, run_flag: 1, run_workflow_timeout: 1 }
      Study.collection(:analyses).find({ _id: id }, projection: fields).first
    end

    def set(fields)
      Study.collection(:analyses).update_one({ _id: id }, '$set' => fields)
    end

    def steps(filter = {})
      Study.collection(:jobs).find(filter.merge(analysis_id: id))
    end

    def last_step
      found = steps.sort(index: -1).first
      found && Step.new(self, found['_id'])
    end

    def datapoints(filter)
      Study.collection(:data_points).find(filter.merge(analysis_id: id))
    end

    def any_datapoint?(filter)
      datapoints(filter).projection(_id: 1).limit(1).any?
    end

    def outstanding?
      any_datapoint?(CONTRACT[:outstanding])
    end

    # The app uses a datapoint's id as that of its job.
    def give_job_ids
      datapoints(status: 'queued', job_id: nil).distinct(:_id).each do |datapoint|
        datapoints(_id: datapoint).update_one('$set' => { job_id: datapoint })
      end
    end

    def ready_to_finalize?
      last_step&.read&.fetch('status') == 'completed' && !steps_under_way? && !outstanding?
    end

    # A stopped step counts only while its process lives, so a stop always frees a study.
    def steps_under_way?(filter = {})
      steps(OPEN.merge(filter)).any? do |step|
        step['status_message'] != CANCELED || Hold.of_study(step['_id'], CONTRACT[:jobs][:run]).held?
      end
    end

    # Only the last step counts, as the study may have been resumed since.
    def stopped_since?(time)
      last = steps.sort(index: -1).first
      !last.nil? && last['status_message'] == CANCELED && last['updated_at'] >= time
    end
  end
end
