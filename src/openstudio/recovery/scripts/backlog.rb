# frozen_string_literal: true

require 'time'

# Spares web the list of queued datapoints, 8 CPU seconds for 100,000, while the facts show a job for nearly each.
class Backlog
  LONG = 1000
  # The two counts are a moment apart, and jobs are on the move.
  NEARLY_ALL = 0.99
  # The few that this could hide are found by a list now and then.
  LIST_EVERY_SECONDS = 30 * 60

  def initialize(web, notes)
    @web = web
    @notes = notes
  end

  def ids_to_check
    return @web.unfinished_ids unless long_and_whole?(@web.facts)
    return @web.unfinished_ids(without: 'queued') if @notes.listed_lately?

    @web.unfinished_ids.tap { @notes.note_listing(LIST_EVERY_SECONDS) }
  end

  private

  def long_and_whole?(facts)
    return false unless facts && Time.now - Time.iso8601(facts['time']) < Integer(ENV.fetch('FACTS_STALE_SECONDS'))

    waiting = facts.dig('datapoints', 'waiting').to_i
    waiting > LONG && facts.dig('queue', 'jobs').to_i >= waiting * NEARLY_ALL
  end
end
