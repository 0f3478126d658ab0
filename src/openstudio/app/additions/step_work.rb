# frozen_string_literal: true

module Additions
  # What the three jobs of a step have in common. Each is safe to be given twice, so recovery can queue it again.
  class StepWork
    def initialize(job)
      @job = job
    end

    def stopped?
      false
    end

    def disturb; end

    # Going on would record an outage as the study's end. Recovery takes it up again.
    def give_up(reason)
      Additions.log("left #{@job.payload_class_name} unfinished, as #{reason}")
      exit!(1)
    end

    private

    def step
      @step ||= Step.of(@job.args)
    end

    def study
      step.study
    end

    def hold(subject, &work)
      Hold.of_study(subject, @job.payload_class_name).while_held(&work)
    end

    # Gives the error that ended the app's own code, if any.
    def attempt
      yield
      nil
    rescue StandardError, ScriptError => e
      Additions.log("#{@job.payload_class_name} of analysis #{study.id}: #{e.class}")
      e
    end

    def again(trouble = nil)
      step.set('additions.trouble' => trouble) if trouble
      Hold.patiently { Resque.push(@job.queue, @job.payload) }
    end

    def finalize
      Hold.patiently { Resque.enqueue(Object.const_get(CONTRACT[:jobs][:finalize]), study.id) }
    end
  end

  # Unpacks the study's inputs and runs its initialize.sh.
  class StepStart < StepWork
    def perform(&app)
      hold(step.id) do
        next finalize unless step.open?
        next sleep(2) && again if earlier_step_starting?

        run(&app) if !step.note('initialized') && step.try?('initialize')
      end
    end

    private

    # During a rollout, each of two web pods could run initialize.sh in the same folder.
    def earlier_step_starting?
      earlier = study.steps(step.earlier.merge(status: 'queued'))
      earlier.any? { |found| Hold.of_study(found['_id'], @job.payload_class_name).held? }
    end

    # The app keeps a file that exists, even one that an earlier try left half written.
    def discard_unpacked
      return unless step.read['index'].zero? && step.note('initialize_tries') > 1

      FileUtils.rm_rf("#{CONTRACT[:dataPath]}/server/analyses/#{File.basename(study.id)}")
    end

    def run(&app)
      discard_unpacked
      error = attempt(&app)
      # Only the queuing of the next job needs Redis, and recovery makes up for that.
      return again(Additions.summary(error.message)) if error && !Outage.redis?(error)

      step.set('additions.initialized' => true)
    end
  end

  # Runs the study's finalize.sh and shows it as completed: once, and only when all else has ended.
  class StudyEnd < StepWork
    def perform(&app)
      hold(study.id) do
        next unless study.ready_to_finalize?

        # Stopping a study that has ended wipes out how it ended.
        ending = step.note('ending')
        ending ? step.set(ending.to_h) : run(&app)
      end
    end

    private

    def run(&app)
      return unless step.try?('finalize')

      error = attempt(&app)
      return again(Additions.summary(error.message)) if error

      ending = step.read&.slice('status', 'status_message')
      step.set('additions.ending' => ending) if ending && ending['status'] != 'completed'
    end

    def study
      @study ||= Study.new(@job.args.first)
    end

    def step
      @step ||= study.last_step
    end
  end
end
