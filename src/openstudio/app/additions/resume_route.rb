# frozen_string_literal: true

module Additions
  # Answers the command `resume`. A refusal is an answer too, by a name that the command puts into words.
  class ResumeRoute
    NEEDED_CURES = %w[steps simulations].freeze
    MOST_NAMESAKES = 20

    def initialize(env)
      @query = URI.decode_www_form(env['QUERY_STRING'].to_s).to_h
      @acts = env['REQUEST_METHOD'] == 'POST'
    end

    def resume(cures_off)
      off = cures_off.slice(*NEEDED_CURES)
      return { refusal: 'cure-off', details: off.map { |cure| cure.join(': ') } } if off.any?
      return { refusal: 'restoring' } if Restore.unfinished? || Restore.announced?

      with_study { |study| @acts ? alone(study) { act(plan_for(study)) } : describe(plan_for(study)) }
    end

    def progress
      with_study { |study| { study: ResumePlan.new(study).progress } }
    end

    private

    def with_study
      given = @query['study'].to_s
      found = studies(_id: given)
      found = studies('$or' => [{ name: given }, { display_name: given }]) if found.empty?
      return yield Study.new(found.first['_id']) if found.one?

      { refusal: found.empty? ? 'unknown' : 'ambiguous', details: found.map { |study| tell_apart(study) } }
    end

    def studies(filter)
      Study.collection(:analyses).find(filter).projection(created_at: 1).sort(created_at: -1).limit(MOST_NAMESAKES).to_a
    end

    def tell_apart(study)
      [study['_id'], study['created_at']&.utc&.iso8601].compact.join(', made ')
    end

    def plan_for(study)
      ResumePlan.new(study, reruns_failed: @query['failed'] == 'true')
    end

    def describe(plan)
      refusal = plan.refusal
      refusal ? { refusal: refusal } : plan.to_h
    end

    # The second of two requests then finds the study at work.
    def alone(study)
      answer = { refusal: 'busy' }
      Hold.new('resume', study.id).while_held { answer = yield }
      answer
    end

    # Only what its user has agreed to.
    def act(plan)
      refusal = plan.refusal
      return { refusal: refusal } if refusal
      return plan.state == 'at-work' ? { hasActed: false } : { refusal: 'changed' } if plan.action != @query['action']

      Resume.new(plan).carry_out
      { hasActed: true }
    end
  end
end
