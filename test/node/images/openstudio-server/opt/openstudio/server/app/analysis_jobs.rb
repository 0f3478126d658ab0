require_relative 'simulation'

module ResqueJobs
  # The first wrapper job, in web.
  module InitializeAnalysis
    def self.perform(type, id, job_id, options)
      FileUtils.mkdir_p("/mnt/openstudio/server/analyses/#{id}")
      Ledger.step('initialize', id)
      Resque.enqueue('analyses', RunAnalysis, type, id, job_id, options)
    end
  end

  # Holds one process of web-background from the start of a study to its end. An error ends it early.
  module RunAnalysis
    module_function

    def perform(type, id, job_id, _options)
      JOBS.set(job_id, status: 'started', start_time: Time.now)
      ANALYSES.set(id, run_flag: true)
      Ledger.step('analysis', id)
      begin
        ids = DATA_POINTS.where({ analysis_id: id, status: 'na' }, only: [:_id]).map { |point| point['_id'] }
        type == 'batch_run' ? run_batch(ids) : run_algorithm(id, ids)
      rescue StandardError => e
        ANALYSES.set(id, status_message: "failed with #{e.message}")
      ensure
        JOBS.set(job_id, status: 'completed', end_time: Time.now)
      end
      Resque.enqueue('analysis_wrappers', FinalizeAnalysis, id)
    end

    def run_batch(ids)
      ids.each { |id| DataPoint.submit(id) }
      App.pause 5 until DATA_POINTS.count(_id: { '$in' => ids }, status: { '$ne' => 'completed' }).zero?
    end

    # Keeps one connection open while R submits and polls the datapoints.
    def run_algorithm(id, ids)
      TCPSocket.open('rserve', 6311) do |rserve|
        Ledger.record('algorithm', id, rserve: rserve.readline.chomp)
        rserve.puts JSON.generate(ids)
        rserve.readline
      end
    end
  end

  # The last wrapper job, in web.
  module FinalizeAnalysis
    def self.perform(id)
      Ledger.step('finalize', id)
      job = Analysis.jobs(id).last
      JOBS.set(job['_id'], status: 'post-processing finished') if job['status'] == 'completed'
    end
  end
end
