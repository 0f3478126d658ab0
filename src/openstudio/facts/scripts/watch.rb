# frozen_string_literal: true

require 'fileutils'
require 'json'
require 'logger'
require 'time'
require 'uri'

# A process beside web, which tells how the studies are doing. It needs Ruby 2.7 and the app's gems, but not Rails.
module Facts
  # The stores as the app's own settings name them, and the shared volume.
  class Sources
    # Building the index of a large database outlasts the second of these. It goes on all the same.
    MONGO_OPTIONS = { server_selection_timeout: 5, socket_timeout: 60, retry_reads: false, max_read_retries: 0 }.freeze

    def volume
      @volume ||= Volume.new(CONTRACT[:dataPath])
    end

    # As the app does, which takes the password as it stands. The gem would unescape it.
    def redis
      url = URI.parse(ENV.fetch('REDIS_URL'))
      @redis ||= Redis.new(host: url.host, port: url.port, password: url.password)
    end

    def database
      @database ||= begin
        Mongoid.load!('config/mongoid.yml', ENV.fetch('RAILS_ENV'))
        settings = Mongoid.clients.fetch(:default)
        settings[:options] = (settings[:options] || {}).merge(MONGO_OPTIONS)
        Database.new(Mongoid.default_client)
      end
    end
  end

  # Reads again and again, and leaves each reading where nginx serves it.
  class Watch
    RETRY_SECONDS = 5
    LONGEST_PAUSE_SECONDS = 60

    def initialize(sources, folder)
      @sources = sources
      @folder = folder
    end

    # A reading that is slow comes less often, so that a very large database is not kept busy.
    def run
      loop do
        began = Time.now
        next sleep(RETRY_SECONDS) if read.unread.any?

        sleep(((Time.now - began) * 10).clamp(CONTRACT[:everySeconds], LONGEST_PAUSE_SECONDS))
      end
    end

    def read
      earlier = @reading
      @reading = Reading.new(@sources, earlier&.queues&.workers)
      log_trouble unless earlier&.unread&.keys == @reading.unread.keys
      publish(@reading.to_h, @reading.queues&.backup || {})
      @reading
    end

    private

    def log_trouble
      @reading.unread.each { |store, reason| warn "facts: cannot read the #{store}: #{reason}" }
    end

    def publish(facts, backup)
      write(:json, JSON.generate(facts))
      write(:metrics, Metrics.new(facts, backup).to_s)
    end

    def write(route, text)
      path = File.join(@folder, CONTRACT[:routes][route])
      FileUtils.mkdir_p(File.dirname(path))
      File.write("#{path}.new", text)
      File.rename("#{path}.new", path)
    end
  end
end

if $PROGRAM_NAME == __FILE__
  %w[mongoid redis].each { |gem| require gem }
  Facts::Watch.new(Facts::Sources.new, 'public').run
end
