# frozen_string_literal: true

module Additions
  # Keeps the app off the data while a restore replaces it. hold-app.sh sets the key, and restore.sh the mark.
  class Restore
    MARK = File.join(CONTRACT[:dataPath], '.openstudio-restore')
    REFUSAL = 'A restore is replacing the data, or was interrupted.'

    class << self
      def install(config)
        config.middleware.use(self)
        Resque.after_fork { Thread.new { end_job_at_restore } }
      end

      def unfinished?
        File.read(MARK).start_with?('unfinished')
      rescue SystemCallError
        false
      end

      # Not by GET, by which recovery knows a worker that is idle.
      def announced?
        Patience.once { Resque.redis.strlen('restoring').positive? }
      end

      private

      # KILL, as a job that is told to end still writes its outcome.
      def end_job_at_restore
        loop do
          sleep 5
          Process.kill('KILL', Process.pid) if announced?
        end
      end
    end

    def initialize(app)
      @app = app
    end

    # Web goes by the file, so that uploads go on while Redis is away.
    def call(env)
      return @app.call(env) if %w[GET HEAD].include?(env['REQUEST_METHOD']) || !Restore.unfinished?

      [503, { 'content-type' => 'text/plain' }, [REFUSAL]]
    end
  end
end
