require_relative 'analysis_jobs'

ANALYSIS_ROUTES = {
  'POST /projects' => ->(_, params) { [201, PROJECTS.insert(params.fetch('project'))] },

  'POST /projects/:id/analyses' => lambda do |id, params|
    fields = { 'project_id' => id, 'run_flag' => false, 'status_message' => '', 'run_workflow_timeout' => 28_800 }
    [201, ANALYSES.insert(fields.merge(params.fetch('analysis')))]
  end,

  'GET /analyses' => ->(*) { [200, ANALYSES.where({})] },

  'GET /analyses/:id' => ->(id, _) { [200, { analysis: ANALYSES.find(id) }] },

  'POST /analyses/:id/upload' => lambda do |id, params|
    FileUtils.mkdir_p(File.dirname(Analysis.zip_path(id)))
    File.write(Analysis.zip_path(id), params.fetch('file'))
    ANALYSES.set(id, seed_zip_file_name: 'seed.zip')
    [201, ANALYSES.find(id)]
  end,

  'GET /analyses/:id/download_analysis_zip' => ->(id, _) { [200, File.read(Analysis.zip_path(id))] },

  'POST /analyses/:id/action' => lambda do |id, params|
    case params['analysis_action']
    when 'start' then Analysis.start(id, params.fetch('analysis_type', 'batch_run'))
    when 'stop' then Analysis.stop(id)
    end
    [200, { code: 200, analysis: ANALYSES.find(id) }]
  end,

  'GET /analyses/:id/status' => lambda do |id, params|
    analysis = ANALYSES.find(id) or next [200, { analyses: [] }]
    jobs = Analysis.jobs(id).map { |job| job.slice('index', 'analysis_type', 'status', 'status_message') }
    filter = { analysis_id: id, status: params['jobs'] }.compact
    points = DATA_POINTS.where(filter, only: %i[name analysis_id status status_message])
    [200, { analysis: {
      _id: id, id: id, status: Analysis.status(id), analysis_type: jobs.last&.fetch('analysis_type') || 'unknown',
      run_flag: analysis['run_flag'], total_datapoints: points.size, jobs: jobs,
      data_points: points.map { |point| point.merge(id: point['_id']) }
    } }]
  end
}.freeze
