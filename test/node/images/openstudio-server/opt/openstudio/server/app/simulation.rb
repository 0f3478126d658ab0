require_relative 'ledger'
require_relative 'records'

module ResqueJobs
  # One simulation, with the app's number of tries for each request to web.
  module RunSimulateDataPoint
    module_function

    def perform(id, _options = {})
      point = DATA_POINTS.find(id)
      return Ledger.record('skipped', id) if skip?(point)

      DATA_POINTS.set(id, status: 'started', run_start_time: Time.now)
      message = download_inputs(point['analysis_id']) && simulate(id) ? 'completed normal' : 'datapoint failure'
      # Recorded first, so that a test which sees the datapoint completed finds its result.
      Ledger.record('result', id, message: message)
      DataPoint.complete(id, message)
    end

    def skip?(point)
      return false if App::OLD

      Analysis.stopped?(point['analysis_id']) ||
        point.values_at('status', 'status_message') == ['completed', 'completed normal']
    end

    def download_inputs(analysis_id)
      receipt = "/mnt/openstudio/analysis_#{analysis_id}/analysis_zip.receipt"
      return true if File.exist?(receipt)

      App.call_web('GET', "/analyses/#{analysis_id}/download_analysis_zip", tries: 12)
      FileUtils.mkdir_p(File.dirname(receipt))
      File.write(receipt, Time.now)
    rescue StandardError
      false
    end

    def simulate(id)
      App.call_web('DELETE', "/data_points/#{id}/result_files", tries: 51)
      App.call_web('GET', "/data_points/#{id}.json", tries: 51)
      Ledger.step('simulation', id)
      DATA_POINTS.set(id, results: { building: { total_site_energy: 100.5 } })
      upload(id)
    end

    def upload(id)
      file = { display_name: 'Zip File', type: 'Data Point', name: 'data_point.zip', attachment: "results of #{id}\n" }
      App.call_web('POST', "/data_points/#{id}/upload_file", tries: 4, body: JSON.generate(file: file))
    rescue StandardError
      false
    end
  end
end
