# frozen_string_literal: true

module Additions
  # What resuming a study would do now. src/cluster/resume/answers.ts has the form, and the command words it.
  class ResumePlan
    attr_reader :study, :history, :state, :reruns_failed

    def initialize(study, reruns_failed: false)
      @study = study
      @reruns_failed = reruns_failed
      @history = StudyHistory.new(study)
      @state = history.state
    end

    def progress
      found = study.analysis
      name = found.values_at('display_name', 'name').map(&:to_s).reject(&:empty?).first.to_s
      message = Additions.summary(found['status_message'].to_s)
      { id: study.id, name: name[0, 200], state: state, message: message, counts: counts }
    end

    def to_h
      about = algorithm && { type: algorithm['analysis_type'], isCutShort: cut_short? }
      { study: progress, action: action, algorithm: about,
        lost: { datapoints: lost.datapoints.size, steps: lost.steps.size } }
    end

    def refusal
      return if at_work?
      return 'stopping' if history.stopping?
      return 'half-sample' if half_sample?
      return 'external' if study.any_datapoint?(status: 'queued', job_id: nil)

      'empty' if state == 'not-started' && counts.values.sum.zero?
    end

    def action
      return lost.any? ? 'mend' : 'follow' if at_work?
      return 'run' if unfinished? || (state == 'failed' && !cut_short?)

      state == 'post-processing' ? 'finalize' : 'none'
    end

    def lost
      @lost ||= LostWork.new(study)
    end

    def algorithm
      history.maker(:algorithm)
    end

    def cut_short?
      !at_work? && !algorithm.nil? && !history.whole?(algorithm)
    end

    private

    def at_work?
      state == 'at-work'
    end

    def counts
      @counts ||= Outcomes.new(study).counts
    end

    def unfinished?
      counts.except(:done, *(:failed unless reruns_failed)).values.any?(&:positive?)
    end

    def half_sample?
      sampling = history.maker(:sampling)
      sampling && !history.whole?(sampling)
    end
  end
end
