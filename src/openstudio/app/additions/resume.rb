# frozen_string_literal: true

module Additions
  # Carries out a plan. It gives the study one more batch run, which web-background and recovery see through.
  class Resume
    TYPE = 'batch_run'

    # In web-background, as the step begins. Only once, or a second try would run again what failed in the first.
    def self.begin_step(step)
      outcomes = step.note('resume')&.fetch('reopen') or return
      end_algorithm(step.study, step.note('ending')) if step.note('ending')
      outcomes.each { |outcome| Outcomes.new(step.study).reopen(outcome.to_sym) }
      step.set('additions.resume.reopen' => [])
    end

    # R may have outlived its step, and must make no more datapoints.
    def self.end_algorithm(study, ending)
      file = AlgorithmHelper.give_up_file(study.id)
      FileUtils.mkdir_p(File.dirname(file))
      File.write(file, ending['status_message'])
      study.set(status_message: ending['status_message'])
    end

    def initialize(plan)
      @plan = plan
      @study = plan.study
    end

    def carry_out
      lost = @plan.lost
      case @plan.action
      when 'run' then add_step
      when 'finalize' then Resque.enqueue(Object.const_get(CONTRACT[:jobs][:finalize]), @study.id)
      end
      lost.queue_again
    end

    private

    def add_step
      # The new step clears the study's message, which may be all that tells of this.
      Step.new(@study, @plan.algorithm['_id']).set('additions.whole' => false) if @plan.cut_short?
      step = new_step
      Study.collection(:jobs).insert_one(step)
      raise_flag
      Resque.push(*UnfinishedSteps.job_of(step).values_at(:queue, :job))
    end

    # Without it, later versions of the app drop the study's jobs. But R, if it has outlived its step, would go on.
    def raise_flag
      @study.set(run_flag: true) if @plan.lost.any? || !@plan.cut_short?
    end

    def new_step
      now = Time.now
      BSON::Document.new(
        _id: BSON::ObjectId.new, analysis_id: @study.id, analysis_type: TYPE, status: 'queued', status_message: '',
        index: (@plan.history.last&.fetch('index') || -1) + 1, initial_options: { analysis_type: TYPE },
        queued_time: now, created_at: now, updated_at: now, additions: notes
      )
    end

    def notes
      reopen = @plan.reruns_failed ? %w[canceled failed] : %w[canceled]
      { resume: { reopen: reopen }, initialized: @plan.history.initialized?, ending: ending }.compact
    end

    # The app shows a study as its last step, and this one must not pass for a finished algorithm.
    def ending
      return unless @plan.cut_short?

      reason = 'it was cut short, and cannot go on. Only the datapoints that it had made were resumed'
      { status: 'failed', status_message: "#{@plan.algorithm['analysis_type']} failed: #{reason}" }
    end
  end
end
