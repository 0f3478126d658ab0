require_relative 'mongo'

# The tests' own record and controls, in a database that the app does not have. Both sit out any outage.
module Ledger
  EVENTS = Mongo::Collection.new('stand_in', 'events')
  HOLDS = Mongo::Collection.new('stand_in', 'holds')

  module_function

  def record(event, subject, details = {})
    entry = { _id: SecureRandom.uuid, event: event, subject: subject, pod: Socket.gethostname, at: Time.now }
    # An upsert, so that a repeat after a lost reply counts once.
    update = { q: entry.slice(:_id), u: entry.merge(details), upsert: true }
    patiently { EVENTS.run(update: EVENTS.name, updates: [update]) }
  end

  # Records that a step has begun, and stays in it for as long as a test holds it.
  def step(name, subject)
    record(name, subject)
    sleep 0.5 while patiently { HOLDS.find("#{name}:#{subject}") }
  end

  # Stands for the half minute that web takes to start. It does not depend on MongoDB.
  def start_web
    sleep 0.5 while HOLDS.find('web-start:')
  rescue Mongo::Error
    nil
  end

  def patiently
    yield
  rescue Mongo::Error
    sleep 0.5
    retry
  end
end
