# frozen_string_literal: true

# Prints the median CPU seconds, of this process and of MongoDB, for a reading and for a list of the same datapoints.
%w[logger etc mongoid redis].each { |gem| require gem }
facts_file, mongod = ARGV
require facts_file

def cpu_seconds(pid)
  own = Process.times
  [own.to_a.sum, File.read("/proc/#{pid}/stat").split[13, 2].sum(&:to_f) / Etc.sysconf(Etc::SC_CLK_TCK)]
end

def median_cost(pid, &work)
  work.call
  costs = Array.new(7) do
    before = cpu_seconds(pid)
    work.call
    cpu_seconds(pid).zip(before).map { |after, earlier| after - earlier }
  end
  costs.sort_by(&:sum)[3]
end

watch = Facts::Watch.new(Facts::Sources.new, 'public')
reading = median_cost(mongod) { watch.read.unread.then { |unread| abort unread.inspect if unread.any? } }
peak_mib = File.read('/proc/self/status')[/VmHWM:\s+(\d+)/, 1].to_i / 1024
fields = { analysis_id: 1, status: 1, status_message: 1, run_start_time: 1, run_end_time: 1 }
list = median_cost(mongod) { Mongoid.default_client[:data_points].find({}, projection: fields).to_a }
puts JSON.generate(reading: reading, list: list, peakMib: peak_mib)
