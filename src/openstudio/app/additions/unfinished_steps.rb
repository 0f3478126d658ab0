# frozen_string_literal: true

module Additions
  # The jobs that unfinished studies are waiting for. Recovery queues those that Redis has lost, or whose process died.
  module UnfinishedSteps
    class << self
      def list
        open = Study.collection(:jobs).find(Study::OPEN).sort(index: 1).map { |step| job_of(step) }
        open + unfinalized.map { |id| entry(:finalize, [id], subject: id, analysis: id) }
      end

      def job_of(step)
        id, analysis, status = step.values_at('_id', 'analysis_id', 'status')
        notes = step['additions'] || {}
        job = status == 'queued' && !notes['initialized'] && !notes['open'] ? :initialize : :run
        arguments = [step['analysis_type'], analysis, id.to_s, step['initial_options'] || {}]
        # A process without the additions keeps no hold.
        entry(job, arguments, subject: id.to_s, analysis: analysis, unwatched: status == 'started' && !notes['open'])
      end

      private

      def unfinalized
        last_steps = [{ '$sort' => { analysis_id: 1, index: 1 } },
                      { '$group' => { _id: '$analysis_id', status: { '$last' => '$status' } } },
                      { '$match' => { status: 'completed' } }]
        ids = Study.collection(:jobs).aggregate(last_steps).map { |row| row['_id'] }
        ids.select { |id| Study.new(id).then { |study| study.analysis && study.ready_to_finalize? } }
      end

      def entry(job, arguments, about)
        name = CONTRACT[:jobs][job]
        queue = Resque.queue_from_class(Object.const_get(name))
        about.merge(queue: queue, job: { class: name, args: arguments })
      end
    end
  end
end
