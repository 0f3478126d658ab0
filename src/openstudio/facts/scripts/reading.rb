# frozen_string_literal: true

module Facts
  # One look at the stores and the volume, in the shape that contract.ts gives. What fails is left out, and named.
  class Reading
    MOST_STUDIES = 50

    attr_reader :unread, :queues

    # The queue goes first: it then has a job for each datapoint that is counted as waiting, unless that is new or lost.
    def initialize(sources, earlier_workers)
      @unread = {}
      @disks = { shared: attempt(:volume) { sources.volume.disk }, database: nil }
      @volume_error = @unread.delete(:volume)
      @now = Time.now
      @queues = attempt(:queue) { Queues.read(sources.redis) }
      @settled_workers = [@queues&.workers, earlier_workers].map(&:to_i).min
      @of_studies = attempt(:database) { read_studies(sources.database) } || without_studies
    end

    def to_h
      disks = @disks.transform_values { |disk| disk && { sizeBytes: disk.size_bytes, usedBytes: disk.used_bytes } }
      { time: @now.utc.iso8601, unread: unread, queue: queues&.to_h&.slice(:jobs, :workers), disks: disks,
        **@of_studies }
    end

    private

    def attempt(source)
      yield
    rescue StandardError => e
      @unread[source] = e.message.scrub.strip[0, 300]
      nil
    end

    def site_of(studies)
      Site.new(studies, queues || Queues.unknown, @now)
    end

    def symptoms_of(site)
      site.symptoms(@settled_workers, @disks, @volume_error)
    end

    def without_studies
      { studies: nil, studyCounts: nil, datapoints: nil, untakenSeconds: nil, longestWaitSeconds: nil,
        symptoms: symptoms_of(site_of([])) }
    end

    def read_studies(database)
      @disks[:database] = database.disk
      site = site_of(database.studies(@now))
      { **list(site, database), **totals(site, database) }
    end

    def list(site, database)
      symptoms = symptoms_of(site).group_by { |symptom| symptom[:study] }
      listed = most_pressing(site.studies, symptoms)
      { studies: listed.map { |study| describe(study, symptoms[study.id], database) },
        symptoms: symptoms.values_at(nil, *listed.map(&:id)).flatten.compact }
    end

    def totals(site, database)
      { studyCounts: { queued: site.count('queued'), started: site.count('started'), total: database.study_count },
        datapoints: { waiting: site.datapoints(:waiting), running: site.datapoints(:running) },
        untakenSeconds: site.untaken_seconds, longestWaitSeconds: site.longest_wait_seconds }
    end

    def most_pressing(studies, symptoms)
      studies.min_by(MOST_STUDIES) do |study|
        [symptoms.key?(study.id) ? 0 : 1, study.state == 'started' ? 0 : 1, study.quiet_seconds, study.id]
      end
    end

    def describe(study, symptoms, database)
      counts = Tally::STATES.to_h { |state| [state == :not_queued ? :notQueued : state, study.tally.count(state)] }
      { id: study.id, name: study.name, state: study.state, **counts, **pace(study, symptoms || []),
        longestRunning: longest_running(study, database),
        workerHours: (study.tally.seconds(:done, :failed, :canceled, :running) / 3600).round(4) }
    end

    def pace(study, symptoms)
      return { perHour: 0, expectedEnd: nil } if symptoms.any? { |symptom| symptom[:name] == 'study-stalled' }

      { perHour: study.per_hour&.round(2), expectedEnd: study.expected_end&.utc&.iso8601 }
    end

    # It may have ended since it was counted.
    def longest_running(study, database)
      id = study.longest_seconds && database.longest_running_id(study)
      id && { id: id, seconds: [study.longest_seconds.round, 0].max }
    end
  end
end
