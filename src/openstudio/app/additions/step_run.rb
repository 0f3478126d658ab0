# frozen_string_literal: true

module Additions
  # Runs a step when those before it have ended, and sees it through to a truthful end.
  class StepRun < StepWork
    TURN_LOOKS = 10

    # Marks a sample while it is being made, so that a new try discards it and nothing else.
    module MarksSample
      def insert_one(document, *rest)
        mark = Patience.work.sample_mark if name == 'data_points' && Patience.work.is_a?(StepRun)
        super(mark ? document.merge(mark) : document, *rest)
      end
    end

    def perform(&app)
      hold(step.id) do
        next finalize unless step.open?
        # At the back of the queue it holds no process, which an earlier step or a drain may need.
        next again unless turn?

        begin_or_end(&app)
      end
    end

    def stopped?
      Patience.once { step.stopped? }
    end

    def sample_mark
      { 'sampled_by' => step.id.to_s } if kind == :sampling
    end

    private

    def kind
      Step.kind_of(@job.args.first)
    end

    def turn?
      TURN_LOOKS.times.any? { step.turn? || may_overtake? || !sleep(0.5) }
    end

    # A stopped batch run waits for its last simulations, perhaps for hours. Only its queuing must be over.
    def may_overtake?
      step.note('resume') && (step.note('open') || !study.any_datapoint?(status: 'na'))
    end

    # Half a sample would be simulated beside the next one.
    def begin_or_end(&app)
      study.datapoints(sample_mark.merge(status: 'na')).delete_many if sample_mark
      return close if step.stopped? || step.superseded?

      run(&app) if may_run?
    end

    def may_run?
      return true if only_waiting?
      return step.try?('run') if step.read['status'] == 'queued' || repeatable?

      step.fail_with('its process ended, and it cannot go on from where it was. Its results so far are kept')
      false
    end

    # That may be interrupted any number of times.
    def only_waiting?
      kind == :batch && !study.any_datapoint?(status: 'na') && !step.note('trouble')
    end

    # A sample that was begun without the additions has no marks.
    def repeatable?
      kind == :batch || (kind == :sampling && step.note('open'))
    end

    def run(&app)
      start_afresh
      trouble = judged(&app)
      return close if step.stopped?
      return see_through unless trouble
      return step.fail_with(trouble) if kind == :algorithm

      # The app has marked it as completed.
      step.set(status: 'started')
      again(trouble)
    end

    # A stop cuts an algorithm short, but not the making of a sample.
    def judged(&app)
      trouble = Verdict.new(step, kind).trouble(attempt(&app))
      step.set('additions.whole' => true) unless trouble || (kind != :sampling && step.stopped?)
      trouble
    end

    def start_afresh
      clear_up_batch if kind == :batch
      FileUtils.rm_f(AlgorithmHelper.give_up_file(study.id)) if kind == :algorithm
      step.set('additions.open' => true)
      study.set(status_message: '')
      Resume.begin_step(step)
    end

    # An earlier try may have died before it saved a job's id, or with a flag set that later versions wait for.
    def clear_up_batch
      return unless step.note('open')

      study.give_job_ids
      Hold.patiently { Resque.redis.del(format(CONTRACT[:queuingFlag], study.id)) }
    end

    # The app waits only for the datapoints that this try has queued.
    def see_through
      if kind != :sampling && study.outstanding?
        step.set(status: 'started')
        sleep 5 while study.outstanding? && !step.stopped?
      end
      close
    end

    def close
      step.close
      study.datapoints(sample_mark).update_many('$unset' => sample_mark) if sample_mark
      finalize
    end
  end
end
