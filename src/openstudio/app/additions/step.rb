# frozen_string_literal: true

module Additions
  # One step of a study, such as `lhs` or `batch_run`. An analysis shows the status of its last step.
  class Step
    MOST_TRIES = 5
    # These only make datapoints, so they can start over. An algorithm's state is in R, and dies with it.
    SAMPLING = %w[baseline_perturbation batch_datapoints diag doe lhs preflight repeat_run single_run].freeze

    def self.kind_of(type)
      return :batch if type == 'batch_run'

      SAMPLING.include?(type) ? :sampling : :algorithm
    end

    # By the gems' versions, a job names its step by a text or by { "$oid": text }.
    def self.of(arguments)
      _type, analysis, id = arguments
      new(Study.new(analysis), BSON::ObjectId.from_string(id.is_a?(Hash) ? id.fetch('$oid') : id.to_s))
    end

    attr_reader :study, :id

    def initialize(study, id)
      @study = study
      @id = id
    end

    # Nothing if the study has been deleted.
    def read
      study.steps(_id: id).first
    end

    def set(fields)
      study.steps(_id: id).update_one('$set' => fields.merge(updated_at: Time.now))
    end

    def delete
      study.steps(_id: id).delete_one
    end

    def note(name)
      read&.dig('additions', name)
    end

    def open?
      study.steps(Study::OPEN.merge(_id: id)).any?
    end

    def stopped?
      found = read
      found.nil? || found['status_message'] == Study::CANCELED
    end

    def turn?
      !study.steps_under_way?(earlier)
    end

    # A filter for the steps before this one.
    def earlier
      { index: { '$lt' => read&.fetch('index').to_i } }
    end

    # Someone has started the study again, and that has run.
    def superseded?
      study.steps(index: { '$gt' => read['index'] }, status: { '$nin' => %w[queued failed] }).any?
    end

    # Counts a try of this phase. After too many, the step fails instead.
    def try?(phase)
      tries = note("#{phase}_tries").to_i
      return set("additions.#{phase}_tries" => tries + 1) if tries < MOST_TRIES

      fail_with("it could not #{phase} in #{MOST_TRIES} tries: #{note('trouble') || 'its process was killed'}")
      false
    end

    def close
      study.steps(_id: id, status: { '$in' => Study::UNDER_WAY })
           .update_one('$set' => { status: 'completed', end_time: Time.now })
      set('additions.open' => false)
    end

    # The later steps go first, or one of them could start on half a sample. Clearing the flag stops R.
    def fail_with(reason)
      found = read
      message = "#{found['analysis_type']} failed: #{reason}"
      Additions.log("analysis #{study.id}: #{message}")
      study.set(run_flag: false, status_message: message)
      ending = { status: 'failed', status_message: message }
      failed = ending.merge(end_time: Time.now, 'additions.open' => false, 'additions.ending' => ending)
      study.steps(index: { '$gt' => found['index'] }, status: 'queued').update_many('$set' => failed)
      set(failed)
    end
  end
end
