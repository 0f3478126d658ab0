# frozen_string_literal: true

module Additions
  # What the steps of a study say of it, at one moment.
  class StudyHistory
    # These run datapoints, and make none.
    RUNNERS = %w[batch_run external_batch_run].freeze

    def initialize(study)
      @study = study
      @steps = study.steps.sort(index: 1).to_a
    end

    def state
      return 'at-work' if at_work?
      return 'not-started' unless last
      return { 'completed' => 'post-processing' }.fetch(last['status'], 'failed') unless finalized?

      canceled?(last) ? 'stopped' : 'completed'
    end

    def last
      @steps.last
    end

    # The latest step that makes datapoints, if it is of this kind.
    def maker(kind)
      found = @steps.reject { |step| RUNNERS.include?(step['analysis_type']) }.last
      found if found && Step.kind_of(found['analysis_type']) == kind
    end

    # Whether a step did all its work. For one that ran without the additions, only the study's message tells.
    def whole?(step)
      notes = step['additions'] || {}
      notes.fetch('whole') do
        ending = notes['ending'] || step
        ending['status'] != 'failed' && !canceled?(ending) &&
          !@study.analysis['status_message'].to_s.include?("#{step['analysis_type']}.rb failed with")
      end
    end

    def initialized?
      @steps.any? { |step| step['start_time'] || step.dig('additions', 'initialized') }
    end

    # A stop cancels the steps first, and clears the flag minutes later. R goes on until it has seen that.
    def stopping?
      return true if last && canceled?(last) && @study.analysis['run_flag']

      @steps.any? { |step| canceled?(step) && step['analysis_type'] != 'batch_run' && held?(step['_id'], :run) }
    end

    private

    def at_work?
      open = @steps.select { |step| Study::UNDER_WAY.include?(step['status']) || step.dig('additions', 'open') }
      !open.all? { |step| canceled?(step) } || (last&.fetch('status') == 'completed' && held?(@study.id, :finalize))
    end

    def finalized?
      last['status'] == CONTRACT[:finalized]
    end

    def canceled?(step)
      step['status_message'] == Study::CANCELED
    end

    def held?(subject, job)
      Hold.of_study(subject, CONTRACT[:jobs][job]).held?
    end
  end
end
