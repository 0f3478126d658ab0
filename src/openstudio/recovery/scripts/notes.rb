# frozen_string_literal: true

require 'json'
require 'securerandom'

# What recovery keeps in Redis between runs. Losing it makes the next run more cautious, never less.
class Notes
  LOCK = 'recovery:lock'
  LOCK_SECONDS = 180
  SILENT = 'recovery:silent'
  # Less than the 5 minutes after which Resque prunes, so no worker can register and be pruned between two notes.
  SILENT_SECONDS = 270
  LISTED = 'recovery:listed'
  GIVEN_UP = 'recovery:given-up'
  GIVEN_UP_SECONDS = 7 * 24 * 3600

  def initialize(redis)
    @redis = redis
    @token = SecureRandom.hex
  end

  # False if another run holds the lock. That of a killed run expires.
  def locked
    return false unless @redis.call('SET', LOCK, @token, 'NX', 'EX', LOCK_SECONDS)

    yield
    @redis.call('DEL', LOCK) if @redis.call('GET', LOCK) == @token
    true
  end

  # A restore holds the lock under its own name.
  def lock_holder
    @redis.call('GET', LOCK)
  end

  # A lost lock also shows that Redis has lost its data since this run read it.
  def keep_lock
    raise IOError, 'this run lost its lock in Redis' unless @redis.call('GET', LOCK) == @token

    @redis.call('EXPIRE', LOCK, LOCK_SECONDS)
  end

  # When each pod that Redis knows nothing of was first found so. Such a pod may be running a job that Redis forgot,
  # but only one that began before then: Redis would know of a later one.
  # A container that started after the last run is left out. It is just loading, and has had no job.
  def silent_since(look)
    last = last_silent
    now = look.time.to_i
    pods = look.silent.to_h { |pod| [pod.name, new_since?(last, pod) ? nil : last['pods'].fetch(pod.name, now)] }
    @redis.call('SET', SILENT, JSON.generate(time: now, pods: pods), 'EX', SILENT_SECONDS)
    pods.compact.transform_values { |seconds| Time.at(seconds) }
  end

  def listed_lately?
    @redis.call('EXISTS', LISTED).positive?
  end

  def note_listing(seconds)
    @redis.call('SET', LISTED, 1, 'EX', seconds)
  end

  def add_given_up(entry)
    @redis.call('ZADD', GIVEN_UP, Time.now.to_i, JSON.generate(entry))
  end

  def given_up(examples)
    @redis.call('ZREMRANGEBYSCORE', GIVEN_UP, '-inf', Time.now.to_i - GIVEN_UP_SECONDS)
    newest = @redis.call('ZREVRANGE', GIVEN_UP, 0, examples - 1)
    { count: @redis.call('ZCARD', GIVEN_UP), datapoints: newest.map { |entry| JSON.parse(entry) } }
  end

  private

  def last_silent
    JSON.parse(@redis.call('GET', SILENT) || '{"pods":{}}')
  end

  def new_since?(note, pod)
    note.key?('time') && pod.since.to_i > note['time']
  end
end
