require_relative 'mongo'
require_relative 'resque'

PROJECTS = Mongo::Collection.new('os_docker', 'projects')
ANALYSES = Mongo::Collection.new('os_docker', 'analyses')
JOBS = Mongo::Collection.new('os_docker', 'jobs')
DATA_POINTS = Mongo::Collection.new('os_docker', 'data_points')

# The changes of state of a datapoint.
module DataPoint
  module_function

  def create(analysis_id, fields)
    defaults = { 'status' => 'na', 'status_message' => '', 'results' => {}, 'run_start_time' => nil }
    DATA_POINTS.insert(defaults.merge(fields, 'analysis_id' => analysis_id))
  end

  # The job is in Redis before the state is in MongoDB, and whatever the state was.
  def submit(id, queue = 'simulations')
    Resque.enqueue(queue, ResqueJobs::RunSimulateDataPoint, id)
    DATA_POINTS.set(id, status: 'queued', run_queue_time: Time.now, job_id: id)
  end

  def complete(id, message)
    DATA_POINTS.set(id, status: 'completed', status_message: message, run_end_time: Time.now)
  end

  def file_path(file)
    "#{App::ASSETS}/data_points/#{file['_id']}/files/original/#{file['attachment_file_name']}"
  end
end

# An analysis has no state of its own: that of its last job stands for it.
module Analysis
  STATE_OF_JOB = { 'completed' => 'post-processing', 'post-processing finished' => 'completed' }.freeze

  module_function

  def jobs(id)
    JOBS.where({ analysis_id: id }).sort_by { |job| job['index'] }
  end

  def status(id)
    state = jobs(id).last&.fetch('status') or return 'unknown'
    STATE_OF_JOB.fetch(state, state)
  end

  def start(id, type)
    job = JOBS.insert(analysis_id: id, analysis_type: type, index: jobs(id).size, status: 'queued', status_message: '')
    Resque.enqueue('analysis_wrappers', ResqueJobs::InitializeAnalysis, type, id, job['_id'], {})
  end

  # Cancels what is queued. What has started runs on, or stays `started`.
  def stop(id)
    jobs(id).reject { |job| job['status'] == 'completed' }.each do |job|
      JOBS.set(job['_id'], status: 'completed', status_message: 'datapoint canceled', end_time: Time.now)
    end
    DATA_POINTS.where({ analysis_id: id, status: 'queued' }).each do |point|
      Resque.dequeue('simulations', ResqueJobs::RunSimulateDataPoint, point['_id'])
      DataPoint.complete(point['_id'], 'datapoint canceled')
    end
    ANALYSES.set(id, run_flag: false)
  end

  # `run_flag` is also false before the first job starts.
  def stopped?(id)
    !ANALYSES.find(id)['run_flag'] && !jobs(id).first&.fetch('start_time', nil).nil?
  end

  def zip_path(id)
    "#{App::ASSETS}/analyses/#{id}/original/seed.zip"
  end
end
