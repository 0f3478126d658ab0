require_relative 'simulation'

DATA_POINT_ROUTES = {
  'POST /analyses/:id/data_points' => ->(id, params) { [201, DataPoint.create(id, params.fetch('data_point'))] },

  'GET /data_points/status' => lambda do |_, params|
    filter = params['status'] ? { status: params['jobs'] } : {}
    points = DATA_POINTS.where(filter, only: %i[analysis_id status status_message])
    [200, { data_points: points.map { |point| point.merge(id: point['_id']) } }]
  end,

  'GET /data_points/:id' => lambda do |id, _|
    point = DATA_POINTS.find(id)
    point ? [200, { data_point: point }] : [422, { error: 'No Datapoint' }]
  end,

  'PUT /data_points/:id' => lambda do |id, params|
    DATA_POINTS.set(DATA_POINTS.find(id).fetch('_id'), params.fetch('data_point'))
    [204]
  end,

  'PUT /data_points/:id/run' => lambda do |id, _|
    DataPoint.submit(DATA_POINTS.find(id).fetch('_id'))
    [200, DATA_POINTS.find(id)]
  end,

  'POST /data_points/:id/requeue' => lambda do |id, _|
    next [404, { status: 404, error: 'Not Found' }] if App::OLD

    job_id = DATA_POINTS.find(id).fetch('job_id')
    %w[simulations requeued].each { |queue| Resque.dequeue(queue, ResqueJobs::RunSimulateDataPoint, job_id) }
    DataPoint.submit(job_id, 'requeued')
    [204]
  end,

  'DELETE /data_points/:id/result_files' => lambda do |id, _|
    DATA_POINTS.find(id).fetch('result_files', []).each { |file| FileUtils.rm_f(DataPoint.file_path(file)) }
    DATA_POINTS.set(id, result_files: [])
    [204]
  end,

  'POST /data_points/:id/upload_file' => lambda do |id, params|
    Ledger.step('upload', id)
    sent = params.fetch('file')
    file = { '_id' => SecureRandom.hex(12), 'attachment_file_name' => sent['name'] }
    file.merge!(sent.slice('display_name', 'type'))
    FileUtils.mkdir_p(File.dirname(DataPoint.file_path(file)))
    File.write(DataPoint.file_path(file), sent['attachment'])
    DATA_POINTS.change(id, '$push' => { result_files: file })
    [201, file]
  end,

  'GET /data_points/:id/download_result_file' => lambda do |id, params|
    file = DATA_POINTS.find(id).fetch('result_files', []).find { |it| it['attachment_file_name'] == params['filename'] }
    next [200, File.read(DataPoint.file_path(file))] if file && File.exist?(DataPoint.file_path(file))

    [422, { status: 'error', error_message: 'could not find result file' }]
  end
}.freeze
