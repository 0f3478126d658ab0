# frozen_string_literal: true

module Additions
  # What Resque's workers say they are running. This outlasts a hold, which one that is cut off from Redis soon loses.
  module Claims
    PAGE = 1000

    class << self
      def living_subjects
        living.each_slice(PAGE).flat_map do |page|
          keys = page.flat_map { |id| ["worker:#{id}", "worker:#{id}:started"] }
          Resque.redis.mget(*keys).each_slice(2).filter_map { |claim, started| subject_of(claim, started) }
        end
      end

      private

      def living
        fresh = Time.now - CONTRACT[:silenceSeconds]
        Resque.redis.hgetall('workers:heartbeat').select { |_, time| Time.parse(time) > fresh }.keys
      end

      # A restarted container may get the same id, and so seem to hold the job that it died of.
      def subject_of(claim, started)
        return unless claim

        job = JSON.parse(claim)
        job.dig('payload', 'args', 0) unless started && Time.parse(started) > Time.parse(job['run_at'])
      end
    end
  end
end
