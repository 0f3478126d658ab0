require 'fileutils'
require 'json'
require 'logger'
require 'net/http'
require 'securerandom'
require 'time'

# The stand-in's settings, which tests give as variables, and its log files.
module App
  LOG_FOLDER = '/opt/openstudio/server/log'.freeze
  ASSETS = '/mnt/openstudio/server/assets'.freeze

  # Every wait of the real app and of Resque is multiplied by this.
  TIME_SCALE = Float(ENV.fetch('STAND_IN_TIME_SCALE', '0.2'))

  # 3.7 has no requeue route, and runs whatever job it is given.
  OLD = ENV.fetch('IMAGE_TAG', '').start_with?('3.7.')

  module_function

  def pause(real_seconds)
    sleep real_seconds * TIME_SCALE
  end

  def boot
    sleep Float(ENV.fetch('STAND_IN_BOOT_SECONDS', '0'))
    log('docker', 'loaded')
  end

  # Like Rails, keeps the file open, and writes nothing to standard output.
  def log(name, message)
    @logs ||= {}
    (@logs[name] ||= Logger.new("#{LOG_FOLDER}/#{name}.log")).info(message)
  end

  # A request to web, with the app's pause of 1 to 10 seconds after each failure.
  def call_web(method, path, tries:, body: nil)
    headers = { 'Accept' => 'application/json', 'Content-Type' => 'application/json' }
    Net::HTTP.start('web', 80, read_timeout: 600, max_retries: 0) do |web|
      web.send_request(method, path, body, headers).tap(&:value).body
    end
  rescue StandardError
    pause rand(1.0..10.0)
    (tries -= 1).positive? ? retry : raise
  end
end
