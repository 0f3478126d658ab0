# frozen_string_literal: true

%w[backlog cluster deletion_costs doubts look lost_steps notes queuing_flags reruns resque_keys web]
  .each { |file| require_relative file }

# Looks twice, with a pause between, and acts only on what both looks agree about.
class Recovery
  APPS = ENV.fetch('WORKER_APPS').split(',')
  SILENCE_SECONDS = Integer(ENV.fetch('SILENCE_SECONDS'))
  PAUSE_SECONDS = Integer(ENV.fetch('PAUSE_SECONDS'))
  ACCOUNT_FOLDER = ENV.fetch('ACCOUNT_FOLDER', '/var/run/secrets/kubernetes.io/serviceaccount')

  def initialize(report, redis)
    @report = report
    @notes = Notes.new(redis)
    @resque = ResqueKeys.new(redis)
    @web = Web.new(ENV.fetch('WEB_URL'))
    @cluster = Cluster.new(*ENV.values_at('KUBERNETES_SERVICE_HOST', 'KUBERNETES_SERVICE_PORT'), ACCOUNT_FOLDER)
    @flags = QueuingFlags.new(redis, @web, report, PAUSE_SECONDS)
    @steps = LostSteps.new(@web, @resque, @notes, report)
  end

  def run
    unless @notes.locked { attempt { work } }
      @report.log('another run is at work')
      @report.merge(skipped: true, heldBy: @notes.lock_holder)
    end
    @report.merge(givenUp: @notes.given_up(Report::EXAMPLES))
  end

  private

  def work
    recover_datapoints
    @flags.release_abandoned { |ids| look_at_background(ids) }
    @steps.queue_again(PAUSE_SECONDS, SILENCE_SECONDS) { look_at_background(Set.new).running_pods } if @web_answers
  end

  def look_at_background(ids)
    look(ids, ENV.fetch('ANALYSES_QUEUE'), [])
  end

  def recover_datapoints
    @web_answers = ids = attempt { Backlog.new(@web, @notes).ids_to_check }
    first = look(ids || Set.new)
    silent_since = @notes.silent_since(first)
    attempt { write_costs(first) }
    @report.log("#{ids.size} datapoints queued or started, #{first.unheld.size} in no queue and with no worker") if ids
    look_again(first, silent_since) if first.unheld.any?
  end

  # A job is in neither place between a worker's taking it and saying so.
  def look_again(first, silent_since)
    sleep PAUSE_SECONDS
    second = look(first.unheld)
    doubts = Doubts.new(first, second, silent_since, PAUSE_SECONDS)
    Reruns.new(@web, @resque, @notes, @report).settle_all(second.unheld, doubts)
  end

  def look(ids, queue = ResqueKeys::SIMULATIONS, apps = APPS)
    @notes.keep_lock
    Look.new(ids, @cluster.pods_serving(queue, apps), @resque, SILENCE_SECONDS)
  end

  def write_costs(look)
    changes = DeletionCosts.new(look, APPS).changes
    changes.each do |pod, cost|
      @notes.keep_lock
      @cluster.write_cost(pod, cost)
    end
    @report.log("changed the deletion cost of #{changes.size} pods") if changes.any?
  end

  def attempt
    yield
  rescue StandardError => e
    @report.problem(e)
    nil
  end
end
