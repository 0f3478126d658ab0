# frozen_string_literal: true

module Additions
  # In web: our own routes, a 503 for a store that is away, and one file for an upload that was sent twice.
  class WebMiddleware
    UPLOAD = %r{\A/data_points/([^/]+)/upload_file}.freeze
    OFF = 'additions:off'

    # Other pods may run another image, so each kind of Resque process leaves its word for web to pass on.
    def self.publish_cures
      Patience.once { Resque.redis.hset(OFF, ENV.fetch('QUEUES'), JSON.generate(Cures.off)) }
    end

    def initialize(app)
      @app = app
    end

    def call(env)
      own_answer(env) || @app.call(env).tap { |status, _| drop_earlier_upload(env) if status == 201 }
    rescue StandardError => e
      raise unless Outage.any?(e)

      Additions.log("answered 503, as a store is away: #{e.class}")
      json(503, { error: 'a store is away' }, PatientHttp::CUT_SHORT.downcase => 'true')
    end

    private

    def own_answer(env)
      body = case CONTRACT[:routes].key(env['PATH_INFO'])
             when :cures then { off: cures_off }
             when :steps then { steps: cures_off.key?('steps') ? [] : UnfinishedSteps.list }
             when :resume then ResumeRoute.new(env).resume(cures_off)
             when :progress then ResumeRoute.new(env).progress
             end
      body && json(200, body)
    end

    def cures_off
      published = Patience.once { Resque.redis.hvals(OFF) } || []
      published.map { |text| JSON.parse(text) }.reduce(Cures.off, :merge)
    end

    # web lists a file before it writes it, and serves the first of a name. So a try that was cut short must go.
    def drop_earlier_upload(env)
      id = env['HTTP_X_REPEATED'] && env['PATH_INFO'][UPLOAD, 1] or return
      datapoint = Study.collection(:data_points).find(_id: id)
      earlier = earlier_files(datapoint.projection(result_files: 1).first&.fetch('result_files', nil) || [])
      datapoint.update_one('$pull' => { result_files: { _id: { '$in' => earlier } } }) if earlier.any?
    end

    def earlier_files(files)
      alike = files.group_by { |file| file.values_at('display_name', 'type', 'attachment_file_name') }
      alike.values.flat_map { |group| group[0...-1] }.map { |file| file['_id'] }
    end

    def json(status, body, headers = {})
      [status, { 'content-type' => 'application/json' }.merge(headers), [JSON.generate(body)]]
    end
  end
end
