require_relative 'analysis_routes'
require_relative 'data_point_routes'

# Finds a request's route, as Rails does: `.json` is optional, and an error is a 500.
module Routes
  STATES = %w[na queued started completed].freeze

  # Every page reads all analyses, for its menu.
  PAGE = ->(*) { [200, "<html>#{ANALYSES.where({}, only: [:name]).size} analyses</html>"] }

  STATUS = lambda do |*|
    states = ANALYSES.where({}, only: [:_id]).map { |analysis| Analysis.status(analysis['_id']) }
    analyses = [*STATES, 'init'].to_h { |state| [state, states.count(state)] }.merge(count: states.size)
    points = STATES.to_h { |state| [state, DATA_POINTS.count(status: state)] }.merge(count: DATA_POINTS.count)
    [200, { status: nil, analyses: analyses, data_points: points }]
  end

  TABLE = { 'GET /' => PAGE, 'GET /about' => PAGE, 'GET /status' => STATUS }.merge(ANALYSIS_ROUTES, DATA_POINT_ROUTES)

  def self.answer(request)
    file = "/opt/openstudio/server/public#{request.path}"
    return [200, 'text/plain', File.read(file)] if File.file?(file)

    App.log('docker', "Started #{request.request_method} \"#{request.unparsed_uri}\"")
    status, body = dispatch(request)
    return [status, 'text/html', body.to_s] if body.nil? || body.is_a?(String)

    [status, 'application/json', JSON.generate(body)]
  rescue StandardError => e
    App.log('docker', e.full_message)
    [500, 'application/json', '{"status":500,"error":"Internal Server Error"}']
  end

  def self.dispatch(request)
    path = request.path.delete_suffix('.json').force_encoding('UTF-8')
    id = path.split('/')[2]
    route = TABLE["#{request.request_method} #{path}"] ||
            TABLE["#{request.request_method} #{path.sub(%r{\A(/\w+/)[^/]+}, '\1:id')}"]
    return [404, { status: 404, error: 'Not Found' }] unless route

    params = URI.decode_www_form(request.query_string.to_s).to_h
    body = request.body if request.content_type&.include?('json')
    route.call(id, params.merge(body.to_s.empty? ? {} : JSON.parse(body)))
  end
end
