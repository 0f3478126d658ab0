require 'redis'
require_relative 'app'

# Resque's queues and list of failures, under its keys.
module Resque
  module_function

  def redis
    @redis ||= Redis.new(url: ENV.fetch('REDIS_URL'))
  end

  def enqueue(queue, job, *args)
    redis.sadd('resque:queues', [queue])
    redis.rpush("resque:queue:#{queue}", JSON.generate(class: job.name, args: args))
  end

  def dequeue(queue, job, *args)
    redis.lrem("resque:queue:#{queue}", 0, JSON.generate(class: job.name, args: args))
  end

  def record_failure(worker, job, exception, message)
    failure = { failed_at: Time.now.strftime('%Y/%m/%d %H:%M:%S %Z'), payload: job['payload'], exception: exception }
    failure.merge!(error: message, backtrace: [], worker: worker, queue: job['queue'])
    redis.rpush('resque:failed', JSON.generate(failure))
  end
end
