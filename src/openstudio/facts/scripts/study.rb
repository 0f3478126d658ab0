# frozen_string_literal: true

module Facts
  # A study at one moment: its state, and how fast it advances.
  class Study
    # A study that ends on Friday is still there on Monday.
    RECENT_SECONDS = 3 * 24 * 3600
    UNDER_WAY = %w[queued started post-processing].freeze
    # By the status of its last step.
    STATES = { 'completed' => 'post-processing', CONTRACT[:finalized] => 'completed', 'failed' => 'failed' }.freeze
    LONGEST_NAME = 200

    attr_reader :tally

    # `steps` is nil for a study whose datapoints were submitted one by one.
    def initialize(analysis, steps, tally, now)
      @analysis = analysis
      @steps = steps || {}
      @tally = tally
      @now = now
    end

    def id
      @analysis['_id']
    end

    def name
      [*@analysis.values_at('display_name', 'name'), id].map(&:to_s).find { |text| !text.empty? }[0, LONGEST_NAME]
    end

    # A batch run that is stopped while it queues goes on, and all the rest runs.
    def state
      return 'stopped' if @steps['message'] == 'datapoint canceled' && tally.count(:waiting).zero?
      return 'started' if outstanding? || @steps['statuses']&.include?('started')

      @steps.empty? ? 'completed' : STATES.fetch(@steps['status'], 'queued')
    end

    def shown?
      outstanding? || UNDER_WAY.include?(state) || (!@steps.empty? && quiet_seconds < RECENT_SECONDS)
    end

    # A stopped batch run waits for its last simulations.
    def holds_process?
      state == 'started' || outstanding?
    end

    def step_changed
      @steps['changed']
    end

    # Since a step or a datapoint last changed.
    def quiet_seconds
      @now - ([step_changed, tally.last_change].compact.max || @now)
    end

    def longest_seconds
      @now - tally.oldest_running if tally.oldest_running
    end

    # The app ends a simulation after this.
    def timeout_seconds
      @analysis['run_workflow_timeout'].to_i.nonzero? || CONTRACT[:timeoutSeconds]
    end

    def per_hour
      ended = tally.count(:done, :failed)
      return unless state == 'started' && ended.positive? && tally.first_start

      mean = tally.seconds(:done, :failed) / ended
      # Long simulations end in waves, so the last hour says little of them.
      mean > Tally::RECENT_SECONDS / 4 ? tally.count(:running) * 3600 / mean : recent_per_hour
    end

    # A running datapoint is half done, on average. An algorithm makes its datapoints as it goes.
    def expected_end
      return unless @steps['type'] == 'batch_run' && per_hour&.positive?

      @now + ((tally.count(:waiting, :not_queued) + (tally.count(:running) / 2.0)) * 3600 / per_hour)
    end

    private

    def outstanding?
      tally.count(:waiting, :running).positive?
    end

    def recent_per_hour
      tally.recently(:done, :failed) * 3600.0 / (@now - tally.first_start).clamp(1, Tally::RECENT_SECONDS)
    end
  end
end
