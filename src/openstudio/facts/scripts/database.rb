# frozen_string_literal: true

module Facts
  # Counts in MongoDB. Only a few rows for each study come back, however many datapoints it has.
  class Database
    # A datapoint's document holds its logs. With this index, a count reads none of them.
    INDEX = %i[status analysis_id status_message job_id created_at run_queue_time run_start_time run_end_time].freeze
    INDEX_NAME = 'facts'
    RUN_TIME = { '$subtract' => %w[$run_end_time $run_start_time] }.freeze
    # An external batch run marks datapoints as queued, and gives them no job.
    HAS_JOB = { '$gt' => ['$job_id', nil] }.freeze
    STEPS = { statuses: { '$addToSet' => '$status' }, status: { '$last' => '$status' },
              message: { '$last' => '$status_message' }, type: { '$last' => '$analysis_type' },
              changed: { '$max' => { '$max' => %w[$queued_time $start_time $end_time] } } }.freeze

    def initialize(client)
      @client = client
    end

    # Steps first: a study that has ended by them has ended by its datapoints too.
    def studies(now)
      make_index
      steps = steps_by_study(now)
      ids = steps.keys | ids_with_work
      rows = tallies(ids, now).group_by { |row| row['study'] }
      analyses(ids).map do |analysis|
        id = analysis['_id']
        Study.new(analysis, steps[id], Tally.new(rows.fetch(id, [])), now)
      end
    end

    def study_count
      @client[:analyses].count_documents({}, hint: '_id_')
    end

    def longest_running_id(study)
      filter = { status: 'started', analysis_id: study.id, run_start_time: study.tally.oldest_running }
      datapoints.find(filter, projection: { _id: 1 }, hint: INDEX_NAME).first&.fetch('_id')
    end

    # A hosted MongoDB may not say.
    def disk
      size, used = @client.command(dbStats: 1).first.values_at('fsTotalSize', 'fsUsedSize')
      Disk.new(size.to_i, used.to_i) if size&.positive?
    end

    private

    def datapoints
      @client[:data_points]
    end

    # Each time, as a restore can take it away. One that exists costs nothing.
    def make_index
      datapoints.indexes.create_one(INDEX.to_h { |field| [field, 1] }, name: INDEX_NAME)
    end

    def steps_by_study(now)
      since = now - Study::RECENT_SECONDS
      shown = [{ status: { '$in' => [*CONTRACT[:unfinished], 'completed'] } }, { changed: { '$gte' => since } }]
      pipeline = [{ '$sort' => { analysis_id: 1, index: 1 } }, { '$group' => { _id: '$analysis_id', **STEPS } },
                  { '$match' => { '$or' => shown } }]
      @client[:jobs].aggregate(pipeline).to_h { |row| [row['_id'], row] }
    end

    def ids_with_work
      CONTRACT[:unfinished].flat_map { |status| datapoints.distinct(:analysis_id, status: status) }
    end

    def analyses(ids)
      fields = { name: 1, display_name: 1, run_workflow_timeout: 1 }
      @client[:analyses].find({ _id: { '$in' => ids } }, projection: fields)
    end

    def tallies(ids, now)
      tally(ids, 'na', nil, last: { '$max' => '$created_at' }) +
        tally(ids, 'queued', HAS_JOB, first: { '$min' => { '$ifNull' => %w[$run_queue_time $created_at] } }) +
        tally(ids, 'started', nil, times('$run_start_time', { '$subtract' => [now, '$run_start_time'] })) +
        tally(ids, 'completed', '$status_message', { **times('$run_end_time', RUN_TIME), **counts(now) })
    end

    def times(last, duration)
      { first: { '$min' => '$run_start_time' }, last: { '$max' => last },
        total_ms: { '$sum' => duration }, most_ms: { '$max' => duration } }
    end

    def counts(now)
      { recent: { '$gte' => ['$run_end_time', now - Tally::RECENT_SECONDS] }, instant: { '$lt' => [RUN_TIME, 1000] } }
        .transform_values { |condition| { '$sum' => { '$cond' => [condition, 1, 0] } } }
    end

    def tally(ids, status, kind, fields)
      group = { _id: { study: '$analysis_id', kind: kind }, count: { '$sum' => 1 }, **fields }
      pipeline = [{ '$match' => { status: status, analysis_id: { '$in' => ids } } }, { '$group' => group }]
      datapoints.aggregate(pipeline, hint: INDEX_NAME).map { |row| row.merge(row['_id']).merge(status: status) }
    end
  end
end
