# frozen_string_literal: true

require 'erb'
require 'set'
require 'time'
require_relative 'json_client'

# The app's datapoints and analyses, through web.
class Web
  # `history` is a line for each time that recovery acted. It lies in the datapoint, so that it outlasts Redis's data.
  Datapoint = Struct.new(:id, :analysis, :status, :queued_at, :started_at, :logs) do
    def history
      logs.fetch('recovery', [])
    end

    # Where it last started. The additions note that.
    def pod
      logs['pod']&.first
    end
  end

  # The list has no pages. Dropping the rest of each row as it is parsed halves the memory that it takes.
  OnlyIds = Struct.new(:kept) do
    def []=(key, value)
      self.kept = value if %w[data_points _id].include?(key)
    end
  end

  UNFINISHED = ENV.fetch('UNFINISHED_STATES').split(',').freeze

  def initialize(url)
    @client = JsonClient.new('web', url)
  end

  # Nothing from a web that does not gather them.
  def facts
    @client.get(ENV.fetch('FACTS_ROUTE'))
  rescue JsonClient::Refused, IOError
    nil
  end

  def unfinished_ids(without: nil)
    (UNFINISHED - [without]).each_with_object(Set.new) do |status, ids|
      list = @client.get("/data_points/status.json?status=1&jobs=#{status}", object_class: OnlyIds)
      list.kept.each { |row| ids << row.kept }
    end
  end

  # Nothing if it has finished, been deleted, or is not Resque's to run.
  def unfinished(id)
    found = @client.get("#{path_of('data_points', id)}.json").fetch('data_point')
    return unless resque_owes?(found)

    times = found.values_at('run_queue_time', 'run_start_time').map { |time| time && Time.parse(time) }
    Datapoint.new(id, found.fetch('analysis_id'), found['status'], *times, found['worker_logs'] || {})
  rescue JsonClient::Refused => e
    raise unless e.code == 422
  end

  # Only a web with the additions has this route.
  def unfinished_steps
    @client.get(ENV.fetch('STEPS_ROUTE')).fetch('steps')
  rescue JsonClient::Refused => e
    e.code == 404 ? [] : raise
  end

  def update(datapoint, line, fields)
    changes = { **fields, worker_logs: datapoint.logs.merge('recovery' => [*datapoint.history, line]) }
    @client.write('PUT', "#{path_of('data_points', datapoint.id)}.json", { data_point: changes })
  end

  # :running, :stopped, or :unknown. The filter matches no datapoint, which keeps the answer short.
  def analysis_state(id)
    analysis = @client.get("#{path_of('analyses', id)}/status.json?jobs=none")['analysis']
    analysis ? state_of(analysis.fetch('run_flag'), analysis.fetch('jobs').last) : :unknown
  end

  # Nothing if the analysis has been deleted.
  def unqueued_count(id)
    @client.get("#{path_of('analyses', id)}/status.json?jobs=na")['analysis']&.fetch('data_points')&.size
  end

  private

  # An external batch run marks datapoints as queued, and gives them no job. A job's id stays when it is taken or lost.
  def resque_owes?(datapoint)
    status = datapoint.fetch('status')
    status == 'started' || (status == 'queued' && datapoint['job_id'])
  end

  # The flag is also false until an analysis starts. A stop cancels the job first, and clears the flag minutes later.
  # One that was never started has no job, and its datapoints were submitted one by one.
  def state_of(run_flag, last_job)
    return :running unless last_job

    status, message = last_job.values_at('status', 'status_message')
    return status == 'completed' && message == 'datapoint canceled' ? :unknown : :running if run_flag

    [nil, 'queued'].include?(status) ? :unknown : :stopped
  end

  def path_of(collection, id)
    "/#{collection}/#{ERB::Util.url_encode(id)}"
  end
end
