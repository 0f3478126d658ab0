apiVersion: v1
kind: Namespace
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
  name: openstudio-server
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
  name: high-priority
value: 1000000
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
  name: low-priority
value: 10000
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
  name: ssd
allowVolumeExpansion: true
parameters:
  type: gp3
provisioner: ebs.csi.aws.com
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
  name: nfs
allowVolumeExpansion: true
mountOptions:
  - vers=3
  - sync
provisioner: cluster.local/openstudio-server-nfs-server-provisioner
reclaimPolicy: Retain
---
apiVersion: v1
kind: ServiceAccount
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
---
apiVersion: v1
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: recovery
  namespace: openstudio-server
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
rules:
  - apiGroups:
      - ""
    resources:
      - persistentvolumes
    verbs:
      - get
      - list
      - watch
      - create
      - delete
  - apiGroups:
      - ""
    resources:
      - persistentvolumeclaims
    verbs:
      - get
      - list
      - watch
      - update
  - apiGroups:
      - storage.k8s.io
    resources:
      - storageclasses
    verbs:
      - get
      - list
      - watch
  - apiGroups:
      - ""
    resources:
      - events
    verbs:
      - list
      - watch
      - create
      - update
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: openstudio-server-nfs-server-provisioner
subjects:
  - kind: ServiceAccount
    name: openstudio-server-nfs-server-provisioner
    namespace: openstudio-server
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
rules:
  - apiGroups:
      - ""
    resources:
      - services
    verbs:
      - get
  - apiGroups:
      - ""
    resources:
      - endpoints
    verbs:
      - get
      - list
      - watch
      - create
      - update
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: recovery
  namespace: openstudio-server
rules:
  - apiGroups:
      - ""
    resources:
      - pods
    verbs:
      - list
      - patch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: openstudio-server-nfs-server-provisioner
subjects:
  - kind: ServiceAccount
    name: openstudio-server-nfs-server-provisioner
    namespace: openstudio-server
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: recovery
  namespace: openstudio-server
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: recovery
subjects:
  - kind: ServiceAccount
    name: recovery
    namespace: openstudio-server
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: additions
  namespace: openstudio-server
data:
  additions.rb: |
    module Additions
      CONTRACT = {"webHost":"web","rserveHost":"rserve","queuePort":6379,"dataPath":"/mnt/openstudio","jobs":{"initialize":"ResqueJobs::InitializeAnalysis","run":"ResqueJobs::RunAnalysis","finalize":"ResqueJobs::FinalizeAnalysis","simulate":"ResqueJobs::RunSimulateDataPoint"},"workerQueues":["requeued","simulations"],"routes":{"cures":"/additions/cures.json","steps":"/additions/steps.json","resume":"/additions/resume.json","progress":"/additions/progress.json"},"unfinished":["queued","started"],"finalized":"post-processing finished","outstanding":{"$or":[{"status":"started"},{"status":"queued","job_id":{"$ne":nil}}]},"idleKey":"idle:%s:%s","timeoutSeconds":28800,"silenceSeconds":180,"queuingFlag":"analysis:%s:queuing","stepsInOrderFile":"/tmp/steps-in-order"}.freeze
    end
    module Additions
      module Cures
        Unfit = Class.new(StandardError)
        class << self
          def off
            @off ||= {}
          end
          def install(name)
            yield
          rescue StandardError, ScriptError => e
            off[name] = Additions.summary(e.message)
            Additions.log("the cure #{name} is off: #{off[name]}")
          end
          def need_methods(owner, *names)
            missing = names.reject { |name| owner.method_defined?(name) || owner.private_method_defined?(name) }
            raise Unfit, "#{owner} has no method #{missing.join(', ')}" if missing.any?
          end
          def need_model(name, collection, fields)
            model = Object.const_get(name)
            raise Unfit, "#{name} is not kept in #{collection}" unless model.collection_name.to_s == collection
            missing = fields - model.fields.keys
            raise Unfit, "#{name} has no field #{missing.join(', ')}" if missing.any?
          end
          def need_job(name, arguments)
            given = Object.const_get(name).method(:perform).parameters.count { |kind, _| kind == :req }
            raise Unfit, "#{name} takes #{given} arguments, not #{arguments}" unless given == arguments
          end
        end
      end
      def self.summary(text)
        text.lines.first.to_s.strip[0, 300]
      end
      def self.log(line)
        $stderr.write("additions: #{line}\n")
      end
    end
    module Additions
      module Patience
        SECONDS = Integer(ENV.fetch('ADDITIONS_PATIENCE_SECONDS', 3900))
        DRAINING_SECONDS = 600
        REQUEST_SECONDS = 20
        class << self
          attr_accessor :work
          def waiting_for(name, away)
            began = now
            (0..).each do |failed|
              return yield failed
            rescue StandardError => e
              raise unless away.call(e) && !Thread.current[:additions_impatient]
              Additions.log("waiting for #{name}: #{e.class}") if failed.zero?
              raise unless pause(name, now - began, failed)
            end
          end
          def once
            Thread.current[:additions_impatient] = true
            yield
          rescue StandardError
            nil
          ensure
            Thread.current[:additions_impatient] = false
          end
          private
          def pause(name, waited, failed)
            if waited >= limit || (failed % 5 == 4 && work&.stopped?)
              work&.give_up("#{name} was away for #{waited.round} seconds")
              return false
            end
            sleep [0.5 * (failed + 1), 5].min * rand(0.5..1.0)
            true
          end
          def limit
            return REQUEST_SECONDS unless work
            File.exist?('/tmp/draining') ? [SECONDS, DRAINING_SECONDS].min : SECONDS
          end
          def now
            Process.clock_gettime(Process::CLOCK_MONOTONIC)
          end
        end
      end
    end
    module Additions
      module Outage
        MONGO_UNREACHED = %w[Mongo::Error::NoServerAvailable Mongo::Error::ConnectionUnavailable Mongo::Error::PoolError
                             Mongo::Error::ServerNotUsable Mongo::Error::HandshakeError].freeze
        MONGO_CUT_OFF = %w[Mongo::Error::SocketError Mongo::Error::SocketTimeoutError
                           Mongo::Error::ConnectionPerished].freeze
        MONGO_CODES = [43, 91, 11_600, 11_602].freeze
        MONGO_SIGN_IN = /ShutdownInProgress|InterruptedAtShutdown/.freeze
        REDIS_CONNECT = /connect\(2\) for \S+:#{CONTRACT[:queuePort]}\z/.freeze
        VOLUME = [Errno::ESTALE, Errno::EIO, Errno::ENOSPC].freeze
        class << self
          def mongo_unreached?(error)
            named?(error, MONGO_UNREACHED) ||
              (named?(error, %w[Mongo::Auth::Unauthorized]) && MONGO_SIGN_IN.match?(error.message))
          end
          def mongo?(error)
            mongo_unreached?(error) || named?(error, MONGO_CUT_OFF) ||
              (named?(error, %w[Mongo::Error::OperationFailure]) && MONGO_CODES.include?(error.code))
          end
          def redis?(error)
            named?(error, %w[Redis::BaseConnectionError]) ||
              (error.is_a?(SystemCallError) && REDIS_CONNECT.match?(error.message.scrub)) ||
              (named?(error, %w[Redis::CommandError]) && error.message.start_with?('LOADING'))
          end
          def any?(error)
            !error.nil? && (mongo?(error) || redis?(error) || VOLUME.include?(error.class) || any?(error.cause))
          end
          private
          def named?(error, names)
            error.class.ancestors.any? { |ancestor| names.include?(ancestor.name) }
          end
        end
      end
    end
    module Additions
      class WebRequest
        REPEATED = 'X-Repeated'
        CREATE = %r{\APOST /analyses/[^/]+/data_points\.json\z}.freeze
        RUN = %r{\APUT /data_points/([^/]+)/run\.json\z}.freeze
        HARMLESS = %r{\A(GET|HEAD|DELETE) |\APOST /data_points/[^/]+/(download_report|upload_file)(\.json)?\z}.freeze
        def initialize(request)
          %w[json securerandom].each { |library| require library }
          @request = request
          @line = "#{request.method} #{request.path}"
          @datapoint = CREATE.match?(@line) ? choose_id : @line[RUN, 1]
        end
        def repeatable?
          resendable? && (HARMLESS.match?(@line) || !@datapoint.nil?)
        end
        def resendable?
          stream.nil? || stream.respond_to?(:rewind)
        end
        def prepare_repeat
          stream&.rewind
          @request[REPEATED] = 'true'
        end
        def earlier_answer
          return unless @datapoint
          response = yield Net::HTTP::Get.new("/data_points/#{@datapoint}.json", 'Accept' => 'application/json')
          return unless response.code == '200'
          found = JSON.parse(response.body).fetch('data_point')
          return answer(Net::HTTPCreated.new('1.1', '201', 'Created'), found) if CREATE.match?(@line)
          answer(Net::HTTPOK.new('1.1', '200', 'OK'), found.merge('job_id' => @datapoint)) unless found['status'] == 'na'
        end
        private
        def stream
          @request.body_stream&.instance_variable_get(:@stream) || @request.body_stream
        end
        def choose_id
          return unless @request.content_type == 'application/json' && resendable?
          fields = JSON.parse(body)
          datapoint = fields.fetch('data_point')
          id = datapoint['_id'] ||= datapoint['uuid'] || SecureRandom.uuid
          @request.body = JSON.generate(fields)
          id
        rescue JSON::ParserError, KeyError
          nil
        end
        def body
          @request.body || stream.read.tap { stream.rewind }
        end
        def answer(response, datapoint)
          response.content_type = 'application/json'
          response.body = JSON.generate(datapoint)
          response.instance_variable_set(:@read, true)
          response
        end
      end
    end
    module Additions
      module PatientHttp
        CUT_SHORT = 'X-Cut-Short'
        MOST_READ_SECONDS = 600
        class Unavailable < IOError
          attr_reader :response
          def initialize(response)
            super("web answered #{response.code}")
            @response = response
          end
        end
        module AlreadyRead
          def read_body(*)
            yield @body if block_given? && @body
            @body
          end
        end
        def self.install
          Cures.need_methods(Net::HTTP, :connect, :request, :max_retries=)
          Net::HTTP.prepend(self)
        end
        def self.away?(error)
          [SystemCallError, SocketError, IOError, Net::OpenTimeout, Net::ReadTimeout, Net::WriteTimeout,
           Net::HTTPBadResponse].any? { |kind| error.is_a?(kind) }
        end
        def request(request, body = nil)
          return super unless started? && address == CONTRACT[:webHost]
          request.set_body_internal(body) if body
          response = answer_to(request) { |sent| whole(super(sent, &nil)) }
          yield response.extend(AlreadyRead) if block_given?
          response
        end
        private
        def connect
          return super if address != CONTRACT[:webHost] || @additions_waiting
          self.max_retries = 0
          Patience.waiting_for('web', PatientHttp.method(:away?)) { super() }
        end
        def answer_to(request, &send)
          @additions_waiting = true
          plan = WebRequest.new(request)
          Patience.waiting_for('web', ->(error) { worth_repeating?(plan, error) }) do |failed|
            failed.zero? ? send.call(request) : repeat(plan, request, &send)
          end
        rescue Unavailable => e
          e.response
        ensure
          @additions_waiting = false
        end
        def worth_repeating?(plan, error)
          return false unless PatientHttp.away?(error)
          allow_longer if error.is_a?(Net::ReadTimeout)
          return true if plan.repeatable? || (turned_away?(error) && plan.resendable?)
          Patience.work&.disturb
          false
        end
        def allow_longer
          self.read_timeout = [read_timeout * 2, MOST_READ_SECONDS].min if read_timeout < MOST_READ_SECONDS
        end
        def turned_away?(error)
          error.is_a?(Unavailable) && error.response.code == '503' && !error.response.key?(CUT_SHORT)
        end
        def repeat(plan, request, &send)
          plan.prepare_repeat
          response = plan.earlier_answer(&send) || send.call(request)
          (response.code == '500' && plan.earlier_answer(&send)) || response
        end
        def whole(response)
          raise Unavailable, response if %w[502 503 504].include?(response.code)
          return response unless response.body && response.body.bytesize < response.content_length.to_i
          @socket.close
          raise EOFError, 'web cut its answer short'
        end
      end
    end
    module Additions
      module PatientMongo
        SAME_WHEN_REPEATED = %w[$set $unset $addToSet $pull $pullAll].freeze
        DUPLICATE_KEY = /\bE11000\b/.freeze
        class << self
          def install
            Cures.need_methods(Mongo::Collection, :insert_one)
            Cures.need_methods(Mongo::Collection::View, *Reads.instance_methods, *Operations.instance_methods)
            Cures.need_methods(Mongo::Collection::View::Aggregation, :each)
            ask_for_journal(Mongoid.clients.fetch(:default))
            Mongo::Collection.prepend(Inserts)
            Mongo::Collection::View.prepend(Reads, Operations)
            Mongo::Collection::View::Aggregation.prepend(Reads)
          end
          def patiently(repeatable, &operation)
            Patience.waiting_for('MongoDB', ->(error) { worth_repeating?(repeatable, error) }, &operation)
          end
          def same_when_repeated?(change)
            change.is_a?(Hash) && (change.keys.map(&:to_s) - SAME_WHEN_REPEATED).empty?
          end
          private
          def ask_for_journal(client)
            options = client[:options] || {}
            return if options[:write] || options[:write_concern]
            client[:options] = options.merge(write_concern: { w: 1, j: true })
          end
          def worth_repeating?(repeatable, error)
            return false unless Outage.mongo?(error)
            repeatable.call(error).tap { |repeat| Patience.work&.disturb unless repeat }
          end
        end
        module Inserts
          def insert_one(document, *)
            id = document['_id'] || document[:_id]
            PatientMongo.patiently(->(error) { id || Outage.mongo_unreached?(error) }) do |failed|
              super
            rescue Mongo::Error::OperationFailure => e
              raise unless failed.positive? && DUPLICATE_KEY.match?(e.message) && find(_id: id).first
            end
          end
        end
        module Reads
          def each
            return super unless block_given?
            seen = false
            PatientMongo.patiently(->(_) { !seen }) do
              super() do |document|
                seen = true
                yield document
              end
            end
          end
        end
        module Operations
          %i[count count_documents estimated_document_count distinct delete_many].each do |name|
            define_method(name) { |*args| PatientMongo.patiently(->(_) { true }) { super(*args) } }
          end
          %i[update_one update_many].each do |name|
            define_method(name) do |change, *args|
              repeatable = ->(error) { PatientMongo.same_when_repeated?(change) || Outage.mongo_unreached?(error) }
              PatientMongo.patiently(repeatable) { super(change, *args) }
            end
          end
          def delete_one(*)
            PatientMongo.patiently(->(error) { filter.key?('_id') || Outage.mongo_unreached?(error) }) { super }
          end
        end
      end
    end
    module Additions
      class Hold
        SECONDS = 20
        RENEW_SECONDS = 4
        def self.patiently(&commands)
          Patience.waiting_for('Redis', Outage.method(:redis?), &commands)
        end
        def self.of_study(subject, job)
          new('study', subject, job)
        end
        attr_reader :key
        def initialize(*names)
          @key = ['held', *names].join(':')
          @token = SecureRandom.hex
        end
        def while_held
          return Additions.log("dropped a second job, as another process has #{@key}") unless take
          renewal = Thread.new { renew }
          begin
            yield
          ensure
            renewal.kill.join
            release
          end
        end
        def held?
          !Hold.patiently { holder }.nil?
        end
        def release
          Patience.once { Resque.redis.del(@key) }
        end
        private
        def holder
          Resque.redis.mget(@key).first
        end
        def take
          (0..SECONDS + 1).any? do |tried|
            sleep 1 if tried.positive?
            Hold.patiently { Resque.redis.set(@key, @token, nx: true, ex: SECONDS) || holder == @token }
          end
        end
        def renew
          loop do
            sleep RENEW_SECONDS
            Thread.handle_interrupt(Object => :never) { Patience.once { Resque.redis.set(@key, @token, ex: SECONDS) } }
          end
        end
      end
    end
    module Additions
      class Study
        UNDER_WAY = CONTRACT[:unfinished]
        CANCELED = 'datapoint canceled'
        OPEN = { 'initial_options.without_delay' => { '$nin' => [true, 'true'] },
                 '$or' => [{ status: { '$in' => UNDER_WAY } }, { 'additions.open' => true }] }.freeze
        class << self
          def check
            Cures.need_model('Analysis', 'analyses', %w[run_flag status_message])
            Cures.need_model('Job', 'jobs', %w[analysis_id analysis_type index initial_options status status_message])
            Cures.need_model('DataPoint', 'data_points', %w[analysis_id job_id status status_message worker_logs])
          end
          def collection(name)
            Mongoid.default_client[name]
          end
        end
        attr_reader :id
        def initialize(id)
          @id = id
        end
        def analysis
          fields = { name: 1, display_name: 1, status_message: 1, run_flag: 1, run_workflow_timeout: 1 }
          Study.collection(:analyses).find({ _id: id }, projection: fields).first
        end
        def set(fields)
          Study.collection(:analyses).update_one({ _id: id }, '$set' => fields)
        end
        def steps(filter = {})
          Study.collection(:jobs).find(filter.merge(analysis_id: id))
        end
        def last_step
          found = steps.sort(index: -1).first
          found && Step.new(self, found['_id'])
        end
        def datapoints(filter)
          Study.collection(:data_points).find(filter.merge(analysis_id: id))
        end
        def any_datapoint?(filter)
          datapoints(filter).projection(_id: 1).limit(1).any?
        end
        def outstanding?
          any_datapoint?(CONTRACT[:outstanding])
        end
        def give_job_ids
          datapoints(status: 'queued', job_id: nil).distinct(:_id).each do |datapoint|
            datapoints(_id: datapoint).update_one('$set' => { job_id: datapoint })
          end
        end
        def ready_to_finalize?
          last_step&.read&.fetch('status') == 'completed' && !steps_under_way? && !outstanding?
        end
        def steps_under_way?(filter = {})
          steps(OPEN.merge(filter)).any? do |step|
            step['status_message'] != CANCELED || Hold.of_study(step['_id'], CONTRACT[:jobs][:run]).held?
          end
        end
        def stopped_since?(time)
          last = steps.sort(index: -1).first
          !last.nil? && last['status_message'] == CANCELED && last['updated_at'] >= time
        end
      end
    end
    module Additions
      class Step
        MOST_TRIES = 5
        SAMPLING = %w[baseline_perturbation batch_datapoints diag doe lhs preflight repeat_run single_run].freeze
        def self.kind_of(type)
          return :batch if type == 'batch_run'
          SAMPLING.include?(type) ? :sampling : :algorithm
        end
        def self.of(arguments)
          _type, analysis, id = arguments
          new(Study.new(analysis), BSON::ObjectId.from_string(id.is_a?(Hash) ? id.fetch('$oid') : id.to_s))
        end
        attr_reader :study, :id
        def initialize(study, id)
          @study = study
          @id = id
        end
        def read
          study.steps(_id: id).first
        end
        def set(fields)
          study.steps(_id: id).update_one('$set' => fields.merge(updated_at: Time.now))
        end
        def delete
          study.steps(_id: id).delete_one
        end
        def note(name)
          read&.dig('additions', name)
        end
        def open?
          study.steps(Study::OPEN.merge(_id: id)).any?
        end
        def stopped?
          found = read
          found.nil? || found['status_message'] == Study::CANCELED
        end
        def turn?
          !study.steps_under_way?(earlier)
        end
        def earlier
          { index: { '$lt' => read&.fetch('index').to_i } }
        end
        def superseded?
          study.steps(index: { '$gt' => read['index'] }, status: { '$nin' => %w[queued failed] }).any?
        end
        def try?(phase)
          tries = note("#{phase}_tries").to_i
          return set("additions.#{phase}_tries" => tries + 1) if tries < MOST_TRIES
          fail_with("it could not #{phase} in #{MOST_TRIES} tries: #{note('trouble') || 'its process was killed'}")
          false
        end
        def close
          study.steps(_id: id, status: { '$in' => Study::UNDER_WAY })
               .update_one('$set' => { status: 'completed', end_time: Time.now })
          set('additions.open' => false)
        end
        def fail_with(reason)
          found = read
          message = "#{found['analysis_type']} failed: #{reason}"
          Additions.log("analysis #{study.id}: #{message}")
          study.set(run_flag: false, status_message: message)
          ending = { status: 'failed', status_message: message }
          failed = ending.merge(end_time: Time.now, 'additions.open' => false, 'additions.ending' => ending)
          study.steps(index: { '$gt' => found['index'] }, status: 'queued').update_many('$set' => failed)
          set(failed)
        end
      end
    end
    module Additions
      module RserveConnections
        class << self
          def sockets
            @sockets ||= []
          end
          def lost?
            open = sockets.reject(&:closed?)
            open.any? { |socket| socket.recv_nonblock(1, Socket::MSG_PEEK, exception: false).to_s.empty? }
          rescue SystemCallError
            true
          end
          def swallowed_error
            return unless defined?(Rserve::Connection)
            question = 'if (exists("results") && is.null(results)) geterrmessage() else ""'
            answers = ObjectSpace.each_object(Rserve::Connection).map { |r| Patience.once { r.eval(question).to_ruby } }
            answers.map { |text| text.to_s.split.join(' ') }.reject(&:empty?).first
          end
          def watch(socket)
            socket.setsockopt(:SOCKET, :KEEPALIVE, true)
            { KEEPIDLE: 60, KEEPINTVL: 30, KEEPCNT: 10 }.each { |name, value| socket.setsockopt(:TCP, name, value) }
            sockets << socket
          end
          def away?(error)
            error.is_a?(SystemCallError) || error.is_a?(SocketError)
          end
        end
        ruby2_keywords def initialize(host, *)
          if host == CONTRACT[:rserveHost] && Patience.work
            Patience.waiting_for('Rserve', RserveConnections.method(:away?)) { super }
            RserveConnections.watch(self)
          else
            super
          end
        end
      end
    end
    module Additions
      class AlgorithmHelper
        def self.give_up_file(analysis)
          "#{CONTRACT[:dataPath]}/log/gave-up-#{File.basename(analysis)}"
        end
        def self.start(arguments)
          analysis = arguments.each_cons(2).find { |flag, _| flag == '-a' }&.last
          Patience.work = new(analysis)
          exit!(1) if analysis && File.exist?(give_up_file(analysis))
          Thread.new { Patience.work.end_at_restore }
        end
        def initialize(analysis)
          @analysis = analysis
        end
        def stopped?
          false
        end
        def disturb; end
        def end_at_restore
          sleep 1 until Restore.unfinished?
          give_up('a restore replaced its data')
        end
        def give_up(reason)
          File.write(AlgorithmHelper.give_up_file(@analysis), reason) if @analysis
          Additions.log(reason)
          exit!(1)
        end
      end
    end
    module Additions
      class Verdict
        def initialize(step, kind)
          @step = step
          @study = step.study
          @kind = kind
          @began = Time.now
        end
        def trouble(error)
          return 'it lost its connection to Rserve' if RserveConnections.lost?
          return Additions.summary(error.message) if error && !only_last_job_lost?(error)
          return algorithm_trouble if @kind == :algorithm
          reported || queuing_trouble
        end
        private
        def only_last_job_lost?(error)
          Outage.redis?(error) && @step.read&.fetch('status') == 'completed'
        end
        def algorithm_trouble
          file = AlgorithmHelper.give_up_file(@study.id)
          return File.read(file) if File.exist?(file)
          return if met_target?
          error = RserveConnections.swallowed_error || reported
          error && Additions.summary(error)
        end
        def met_target?
          flag = "#{CONTRACT[:dataPath]}/analysis_#{@study.id}/convergence_flag.json"
          File.exist?(flag) && File.read(flag).match?(/"exit_on_guideline_14": *true/)
        end
        def reported
          text = @study.analysis&.fetch('status_message', nil).to_s[/failed with (.*)/, 1]
          text && Additions.summary(text)
        end
        def queuing_trouble
          return unless @kind == :batch && @study.any_datapoint?(status: 'na', created_at: { '$lt' => @began })
          'some datapoints were not queued'
        end
      end
    end
    module Additions
      class StepWork
        def initialize(job)
          @job = job
        end
        def stopped?
          false
        end
        def disturb; end
        def give_up(reason)
          Additions.log("left #{@job.payload_class_name} unfinished, as #{reason}")
          exit!(1)
        end
        private
        def step
          @step ||= Step.of(@job.args)
        end
        def study
          step.study
        end
        def hold(subject, &work)
          Hold.of_study(subject, @job.payload_class_name).while_held(&work)
        end
        def attempt
          yield
          nil
        rescue StandardError, ScriptError => e
          Additions.log("#{@job.payload_class_name} of analysis #{study.id}: #{e.class}")
          e
        end
        def again(trouble = nil)
          step.set('additions.trouble' => trouble) if trouble
          Hold.patiently { Resque.push(@job.queue, @job.payload) }
        end
        def finalize
          Hold.patiently { Resque.enqueue(Object.const_get(CONTRACT[:jobs][:finalize]), study.id) }
        end
      end
      class StepStart < StepWork
        def perform(&app)
          hold(step.id) do
            next finalize unless step.open?
            next sleep(2) && again if earlier_step_starting?
            run(&app) if !step.note('initialized') && step.try?('initialize')
          end
        end
        private
        def earlier_step_starting?
          earlier = study.steps(step.earlier.merge(status: 'queued'))
          earlier.any? { |found| Hold.of_study(found['_id'], @job.payload_class_name).held? }
        end
        def discard_unpacked
          return unless step.read['index'].zero? && step.note('initialize_tries') > 1
          FileUtils.rm_rf("#{CONTRACT[:dataPath]}/server/analyses/#{File.basename(study.id)}")
        end
        def run(&app)
          discard_unpacked
          error = attempt(&app)
          return again(Additions.summary(error.message)) if error && !Outage.redis?(error)
          step.set('additions.initialized' => true)
        end
      end
      class StudyEnd < StepWork
        def perform(&app)
          hold(study.id) do
            next unless study.ready_to_finalize?
            ending = step.note('ending')
            ending ? step.set(ending.to_h) : run(&app)
          end
        end
        private
        def run(&app)
          return unless step.try?('finalize')
          error = attempt(&app)
          return again(Additions.summary(error.message)) if error
          ending = step.read&.slice('status', 'status_message')
          step.set('additions.ending' => ending) if ending && ending['status'] != 'completed'
        end
        def study
          @study ||= Study.new(@job.args.first)
        end
        def step
          @step ||= study.last_step
        end
      end
    end
    module Additions
      class StepRun < StepWork
        TURN_LOOKS = 10
        module MarksSample
          def insert_one(document, *rest)
            mark = Patience.work.sample_mark if name == 'data_points' && Patience.work.is_a?(StepRun)
            super(mark ? document.merge(mark) : document, *rest)
          end
        end
        def perform(&app)
          hold(step.id) do
            next finalize unless step.open?
            next again unless turn?
            begin_or_end(&app)
          end
        end
        def stopped?
          Patience.once { step.stopped? }
        end
        def sample_mark
          { 'sampled_by' => step.id.to_s } if kind == :sampling
        end
        private
        def kind
          Step.kind_of(@job.args.first)
        end
        def turn?
          TURN_LOOKS.times.any? { step.turn? || may_overtake? || !sleep(0.5) }
        end
        def may_overtake?
          step.note('resume') && (step.note('open') || !study.any_datapoint?(status: 'na'))
        end
        def begin_or_end(&app)
          study.datapoints(sample_mark.merge(status: 'na')).delete_many if sample_mark
          return close if step.stopped? || step.superseded?
          run(&app) if may_run?
        end
        def may_run?
          return true if only_waiting?
          return step.try?('run') if step.read['status'] == 'queued' || repeatable?
          step.fail_with('its process ended, and it cannot go on from where it was. Its results so far are kept')
          false
        end
        def only_waiting?
          kind == :batch && !study.any_datapoint?(status: 'na') && !step.note('trouble')
        end
        def repeatable?
          kind == :batch || (kind == :sampling && step.note('open'))
        end
        def run(&app)
          start_afresh
          trouble = judged(&app)
          return close if step.stopped?
          return see_through unless trouble
          return step.fail_with(trouble) if kind == :algorithm
          step.set(status: 'started')
          again(trouble)
        end
        def judged(&app)
          trouble = Verdict.new(step, kind).trouble(attempt(&app))
          step.set('additions.whole' => true) unless trouble || (kind != :sampling && step.stopped?)
          trouble
        end
        def start_afresh
          clear_up_batch if kind == :batch
          FileUtils.rm_f(AlgorithmHelper.give_up_file(study.id)) if kind == :algorithm
          step.set('additions.open' => true)
          study.set(status_message: '')
          Resume.begin_step(step)
        end
        def clear_up_batch
          return unless step.note('open')
          study.give_job_ids
          Hold.patiently { Resque.redis.del(format(CONTRACT[:queuingFlag], study.id)) }
        end
        def see_through
          if kind != :sampling && study.outstanding?
            step.set(status: 'started')
            sleep 5 while study.outstanding? && !step.stopped?
          end
          close
        end
        def close
          step.close
          study.datapoints(sample_mark).update_many('$unset' => sample_mark) if sample_mark
          finalize
        end
      end
    end
    module Additions
      class Idleness
        LOOK_SECONDS = Float(ENV.fetch('ADDITIONS_LOOK_SECONDS', 60))
        LOOKS = 15
        BUSY_TICKS = 0.05 * 100 * LOOK_SECONDS
        def initialize(study, datapoint)
          @key = format(CONTRACT[:idleKey], study, datapoint)
        end
        def watch
          Thread.new do
            idle_looks = 0
            loop do
              before = ticks
              sleep LOOK_SECONDS
              idle_looks = (ticks - before).abs < BUSY_TICKS ? idle_looks + 1 : 0
              Patience.once { Resque.redis.set(@key, 1, ex: (2 * LOOK_SECONDS).ceil) } if idle_looks >= LOOKS
            end
          end
        end
        private
        def ticks
          Dir.glob('/proc/[0-9]*/stat').sum do |file|
            File.binread(file).rpartition(') ').last.split[11, 4].to_a.sum(&:to_i)
          rescue SystemCallError
            0
          end
        end
      end
    end
    module Additions
      class Simulation
        FAILURE = 'datapoint failure'
        MOST_RETURNS = 5
        SETTLE_SECONDS = 3
        module WatchesFailure
          def update_one(change, *)
            failing = change.is_a?(Hash) && change.dig('$set', 'status_message') == FAILURE
            Patience.work.before_failure if failing && Patience.work.is_a?(Simulation)
            super
          end
        end
        def initialize(job)
          @job = job
          @id = job.args.first
          @hold = Hold.new('datapoint', @id)
          @began = Time.now
        end
        def perform
          @hold.while_held do
            next Additions.log("dropped a second job for datapoint #{@id}, which has completed") if completed?
            prepare
            yield
          end
        end
        def stopped?
          @study && Patience.once { @study.stopped_since?(@began) }
        end
        def disturb
          @disturbed = true
        end
        def before_failure
          give_up('web or a store was away') if @disturbed
        end
        def give_up(reason)
          return if Patience.once { returned_too_often? }
          stopped = stopped?
          Additions.log("datapoint #{@id}: #{stopped ? 'canceled' : 'to run again'}, as #{reason}")
          stopped ? cancel : put_back
          @hold.release
          Process.kill('KILL', Process.getpgrp == Process.pid ? 0 : Process.pid)
        end
        private
        def record(filter = {})
          Study.collection(:data_points).find(filter.merge(_id: @id))
        end
        def completed?
          record(status: 'completed').any? && sleep(SETTLE_SECONDS) && record(status: 'completed').any?
        end
        def prepare
          analysis = record.projection(analysis_id: 1).first&.fetch('analysis_id') or return
          @study = Study.new(analysis)
          Idleness.new(analysis, @id).watch
          record.update_one('$set' => { 'worker_logs.pod' => [Socket.gethostname] })
        end
        def returned_too_often?
          return false if Dir.glob("#{CONTRACT[:dataPath]}/analysis_*/data_point_#{@id}/*.osw").empty?
          key = "returned:#{@id}"
          Resque.redis.incr(key).tap { Resque.redis.expire(key, 7 * 24 * 3600) } > MOST_RETURNS
        end
        def cancel
          ended = { status: 'completed', status_message: Study::CANCELED, run_end_time: Time.now }
          Patience.once { record(status: 'started').update_one('$set' => ended) }
        end
        def put_back
          Patience.once { record(status: 'started').update_one('$set' => { status: 'queued', run_queue_time: Time.now }) }
          Patience.once { Resque.push(@job.queue, @job.payload) }
        end
      end
    end
    module Additions
      module JobProcess
        def self.install
          Cures.need_methods(Resque::Worker, :perform, :perform_with_fork, :shutdown)
          Resque::Worker.prepend(self)
        end
        def self.remove_abandoned_inputs(root)
          Dir.glob("#{root}/analysis_*/analysis_zip.lock").each do |lock|
            folder = File.dirname(lock)
            receipt = "#{folder}/analysis_zip.receipt"
            next if File.exist?(receipt) || !File.open(lock, 'a') { |file| file.flock(File::LOCK_EX | File::LOCK_NB) }
            Additions.log("removed #{folder}, whose lock nobody holds")
            FileUtils.rm_rf(folder)
          end
        end
        def perform(job)
          Process.setpgid(0, 0) if @additions_parent && @additions_parent != Process.pid
          JobProcess.remove_abandoned_inputs(CONTRACT[:dataPath]) if simulation?(job)
          super
        end
        private
        def perform_with_fork(job)
          @additions_parent = Process.pid
          super
        ensure
          clear_up_after(job, Process.last_status) if Process.last_status&.signaled?
        end
        def clear_up_after(job, status)
          shutdown if simulation?(job)
          Process.kill('KILL', -status.pid)
        rescue Errno::ESRCH
          nil
        end
        def simulation?(job)
          job.payload['class'] == CONTRACT[:jobs][:simulate]
        end
      end
    end
    module Additions
      module WatchedJobs
        module ForgetsRefusedStep
          def enqueue(job, *arguments)
            super
          rescue StandardError
            Step.of(arguments).delete if job.name == CONTRACT[:jobs][:initialize]
            raise
          end
        end
        class << self
          def kinds
            @kinds ||= {}
          end
          def install_simulations
            check(simulate: 1)
            Mongo::Collection::View.prepend(Simulation::WatchesFailure)
            watch(simulate: Simulation)
          end
          def install_steps
            check(initialize: 3, run: 3, finalize: 1)
            Mongo::Collection.prepend(StepRun::MarksSample)
            Resque.singleton_class.prepend(ForgetsRefusedStep)
            TCPSocket.prepend(RserveConnections)
            watch(initialize: StepStart, run: StepRun, finalize: StudyEnd)
          end
          private
          def check(arguments)
            Cures.need_methods(Resque::Job, :perform, :payload, :payload_class_name, :queue, :args)
            Cures.need_methods(Mongo::Collection, :insert_one)
            Cures.need_methods(Mongo::Collection::View, :update_one)
            arguments.each { |job, count| Cures.need_job(CONTRACT[:jobs][job], count) }
            Study.check
          end
          def watch(work)
            kinds.merge!(work.transform_keys { |job| CONTRACT[:jobs][job] })
            Resque::Job.prepend(self)
          end
        end
        def perform
          kind = WatchedJobs.kinds[payload['class']] or return super
          Patience.work = kind.new(self)
          Patience.work.perform { super }
        ensure
          Patience.work = nil
        end
      end
    end
    module Additions
      module UnfinishedSteps
        class << self
          def list
            open = Study.collection(:jobs).find(Study::OPEN).sort(index: 1).map { |step| job_of(step) }
            open + unfinalized.map { |id| entry(:finalize, [id], subject: id, analysis: id) }
          end
          def job_of(step)
            id, analysis, status = step.values_at('_id', 'analysis_id', 'status')
            notes = step['additions'] || {}
            job = status == 'queued' && !notes['initialized'] && !notes['open'] ? :initialize : :run
            arguments = [step['analysis_type'], analysis, id.to_s, step['initial_options'] || {}]
            entry(job, arguments, subject: id.to_s, analysis: analysis, unwatched: status == 'started' && !notes['open'])
          end
          private
          def unfinalized
            last_steps = [{ '$sort' => { analysis_id: 1, index: 1 } },
                          { '$group' => { _id: '$analysis_id', status: { '$last' => '$status' } } },
                          { '$match' => { status: 'completed' } }]
            ids = Study.collection(:jobs).aggregate(last_steps).map { |row| row['_id'] }
            ids.select { |id| Study.new(id).then { |study| study.analysis && study.ready_to_finalize? } }
          end
          def entry(job, arguments, about)
            name = CONTRACT[:jobs][job]
            queue = Resque.queue_from_class(Object.const_get(name))
            about.merge(queue: queue, job: { class: name, args: arguments })
          end
        end
      end
    end
    module Additions
      class Outcomes
        RAN_TO_ITS_END = { 'sdp_log_file.0' => { '$exists' => true },
                           'result_files.display_name' => 'Datapoint Simulation Log' }.freeze
        FILTERS = {
          notQueued: { status: 'na' },
          waiting: { status: 'queued' },
          running: { status: 'started' },
          canceled: { status: 'completed', status_message: Study::CANCELED, '$nor' => [RAN_TO_ITS_END] },
          failed: { status: 'completed', status_message: Simulation::FAILURE }
        }.freeze
        FORGET_RERUNS = { '$unset' => { 'worker_logs.recovery' => true } }.freeze
        AS_NEW = { status: 'na', status_message: '', results: {}, sdp_log_file: [], job_id: nil,
                   run_queue_time: nil, run_start_time: nil, run_end_time: nil }.freeze
        def initialize(study)
          @study = study
        end
        def counts
          found = FILTERS.transform_values { |filter| count(filter) }
          found.merge(done: [count(status: 'completed') - found[:canceled] - found[:failed], 0].max)
        end
        def reopen(outcome)
          @study.datapoints(FILTERS.fetch(outcome)).update_many(FORGET_RERUNS.merge('$set' => AS_NEW))
        end
        private
        def count(filter)
          @study.datapoints(filter).count_documents
        end
      end
    end
    module Additions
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
          def subject_of(claim, started)
            return unless claim
            job = JSON.parse(claim)
            job.dig('payload', 'args', 0) unless started && Time.parse(started) > Time.parse(job['run_at'])
          end
        end
      end
    end
    module Additions
      class LostWork
        PAGE = 1000
        UPLOAD_SECONDS = 3600
        attr_reader :datapoints, :steps
        def initialize(study)
          @study = study
          loose = unqueued(ids_of(watched)) - Claims.living_subjects
          @datapoints = loose.each_slice(PAGE).flat_map { |page| still_owed(unheld(page)) }
          @steps = open_steps.reject { |step| step[:unwatched] || taken?(step) }
        end
        def any?
          datapoints.any? || steps.any?
        end
        def queue_again
          return unless any?
          sleep Hold::RENEW_SECONDS + 1
          second = LostWork.new(@study)
          (datapoints & second.datapoints).each_slice(PAGE) { |page| queue_datapoints(page) }
          (steps & second.steps).each { |step| Resque.push(step[:queue], step[:job]) }
        end
        private
        def watched
          seconds = (@study.analysis['run_workflow_timeout'] || CONTRACT[:timeoutSeconds]) + UPLOAD_SECONDS
          unwatched = { status: 'started', 'worker_logs.pod' => nil, run_start_time: { '$gt' => Time.now - seconds } }
          CONTRACT[:outstanding].merge('$nor' => [unwatched])
        end
        def ids_of(filter)
          @study.datapoints(filter).projection(_id: 1).map { |found| found['_id'] }
        end
        def waiting(queue)
          Resque.redis.lrange("queue:#{queue}", 0, -1).map { |job| JSON.parse(job)['args'] }
        end
        def unqueued(ids)
          ids.empty? ? ids : ids - CONTRACT[:workerQueues].flat_map { |queue| waiting(queue).map(&:first) }
        end
        def unheld(ids)
          holders = Resque.redis.mget(*ids.map { |id| Hold.new('datapoint', id).key })
          ids.zip(holders).reject(&:last).map(&:first)
        end
        def still_owed(ids)
          ids_of(owed(ids))
        end
        def owed(ids)
          { _id: { '$in' => ids }, status: { '$in' => Study::UNDER_WAY } }
        end
        def open_steps
          open = @study.steps(Study::OPEN.merge(status_message: { '$ne' => Study::CANCELED }))
          open.sort(index: 1).map { |step| UnfinishedSteps.job_of(step) }
        end
        def taken?(step)
          id = step[:subject]
          waiting(step[:queue]).any? { |arguments| [id, { '$oid' => id }].include?(arguments[2]) } ||
            Hold.of_study(id, step[:job][:class]).held?
        end
        def queue_datapoints(ids)
          queued = { status: 'queued', run_queue_time: Time.now }
          @study.datapoints(owed(ids)).update_many(Outcomes::FORGET_RERUNS.merge('$set' => queued))
          jobs = ids.map { |id| JSON.generate(class: CONTRACT[:jobs][:simulate], args: [id]) }
          Resque.redis.rpush("queue:#{CONTRACT[:workerQueues].last}", jobs)
        end
      end
    end
    module Additions
      class StudyHistory
        RUNNERS = %w[batch_run external_batch_run].freeze
        def initialize(study)
          @study = study
          @steps = study.steps.sort(index: 1).to_a
        end
        def state
          return 'at-work' if at_work?
          return 'not-started' unless last
          return { 'completed' => 'post-processing' }.fetch(last['status'], 'failed') unless finalized?
          canceled?(last) ? 'stopped' : 'completed'
        end
        def last
          @steps.last
        end
        def maker(kind)
          found = @steps.reject { |step| RUNNERS.include?(step['analysis_type']) }.last
          found if found && Step.kind_of(found['analysis_type']) == kind
        end
        def whole?(step)
          notes = step['additions'] || {}
          notes.fetch('whole') do
            ending = notes['ending'] || step
            ending['status'] != 'failed' && !canceled?(ending) &&
              !@study.analysis['status_message'].to_s.include?("#{step['analysis_type']}.rb failed with")
          end
        end
        def initialized?
          @steps.any? { |step| step['start_time'] || step.dig('additions', 'initialized') }
        end
        def stopping?
          return true if last && canceled?(last) && @study.analysis['run_flag']
          @steps.any? { |step| canceled?(step) && step['analysis_type'] != 'batch_run' && held?(step['_id'], :run) }
        end
        private
        def at_work?
          open = @steps.select { |step| Study::UNDER_WAY.include?(step['status']) || step.dig('additions', 'open') }
          !open.all? { |step| canceled?(step) } || (last&.fetch('status') == 'completed' && held?(@study.id, :finalize))
        end
        def finalized?
          last['status'] == CONTRACT[:finalized]
        end
        def canceled?(step)
          step['status_message'] == Study::CANCELED
        end
        def held?(subject, job)
          Hold.of_study(subject, CONTRACT[:jobs][job]).held?
        end
      end
    end
    module Additions
      class ResumePlan
        attr_reader :study, :history, :state, :reruns_failed
        def initialize(study, reruns_failed: false)
          @study = study
          @reruns_failed = reruns_failed
          @history = StudyHistory.new(study)
          @state = history.state
        end
        def progress
          found = study.analysis
          name = found.values_at('display_name', 'name').map(&:to_s).reject(&:empty?).first.to_s
          message = Additions.summary(found['status_message'].to_s)
          { id: study.id, name: name[0, 200], state: state, message: message, counts: counts }
        end
        def to_h
          about = algorithm && { type: algorithm['analysis_type'], isCutShort: cut_short? }
          { study: progress, action: action, algorithm: about,
            lost: { datapoints: lost.datapoints.size, steps: lost.steps.size } }
        end
        def refusal
          return if at_work?
          return 'stopping' if history.stopping?
          return 'half-sample' if half_sample?
          return 'external' if study.any_datapoint?(status: 'queued', job_id: nil)
          'empty' if state == 'not-started' && counts.values.sum.zero?
        end
        def action
          return lost.any? ? 'mend' : 'follow' if at_work?
          return 'run' if unfinished? || (state == 'failed' && !cut_short?)
          state == 'post-processing' ? 'finalize' : 'none'
        end
        def lost
          @lost ||= LostWork.new(study)
        end
        def algorithm
          history.maker(:algorithm)
        end
        def cut_short?
          !at_work? && !algorithm.nil? && !history.whole?(algorithm)
        end
        private
        def at_work?
          state == 'at-work'
        end
        def counts
          @counts ||= Outcomes.new(study).counts
        end
        def unfinished?
          counts.except(:done, *(:failed unless reruns_failed)).values.any?(&:positive?)
        end
        def half_sample?
          sampling = history.maker(:sampling)
          sampling && !history.whole?(sampling)
        end
      end
    end
    module Additions
      class Resume
        TYPE = 'batch_run'
        def self.begin_step(step)
          outcomes = step.note('resume')&.fetch('reopen') or return
          end_algorithm(step.study, step.note('ending')) if step.note('ending')
          outcomes.each { |outcome| Outcomes.new(step.study).reopen(outcome.to_sym) }
          step.set('additions.resume.reopen' => [])
        end
        def self.end_algorithm(study, ending)
          file = AlgorithmHelper.give_up_file(study.id)
          FileUtils.mkdir_p(File.dirname(file))
          File.write(file, ending['status_message'])
          study.set(status_message: ending['status_message'])
        end
        def initialize(plan)
          @plan = plan
          @study = plan.study
        end
        def carry_out
          lost = @plan.lost
          case @plan.action
          when 'run' then add_step
          when 'finalize' then Resque.enqueue(Object.const_get(CONTRACT[:jobs][:finalize]), @study.id)
          end
          lost.queue_again
        end
        private
        def add_step
          Step.new(@study, @plan.algorithm['_id']).set('additions.whole' => false) if @plan.cut_short?
          step = new_step
          Study.collection(:jobs).insert_one(step)
          raise_flag
          Resque.push(*UnfinishedSteps.job_of(step).values_at(:queue, :job))
        end
        def raise_flag
          @study.set(run_flag: true) if @plan.lost.any? || !@plan.cut_short?
        end
        def new_step
          now = Time.now
          BSON::Document.new(
            _id: BSON::ObjectId.new, analysis_id: @study.id, analysis_type: TYPE, status: 'queued', status_message: '',
            index: (@plan.history.last&.fetch('index') || -1) + 1, initial_options: { analysis_type: TYPE },
            queued_time: now, created_at: now, updated_at: now, additions: notes
          )
        end
        def notes
          reopen = @plan.reruns_failed ? %w[canceled failed] : %w[canceled]
          { resume: { reopen: reopen }, initialized: @plan.history.initialized?, ending: ending }.compact
        end
        def ending
          return unless @plan.cut_short?
          reason = 'it was cut short, and cannot go on. Only the datapoints that it had made were resumed'
          { status: 'failed', status_message: "#{@plan.algorithm['analysis_type']} failed: #{reason}" }
        end
      end
    end
    module Additions
      class ResumeRoute
        NEEDED_CURES = %w[steps simulations].freeze
        MOST_NAMESAKES = 20
        def initialize(env)
          @query = URI.decode_www_form(env['QUERY_STRING'].to_s).to_h
          @acts = env['REQUEST_METHOD'] == 'POST'
        end
        def resume(cures_off)
          off = cures_off.slice(*NEEDED_CURES)
          return { refusal: 'cure-off', details: off.map { |cure| cure.join(': ') } } if off.any?
          return { refusal: 'restoring' } if Restore.unfinished? || Restore.announced?
          with_study { |study| @acts ? alone(study) { act(plan_for(study)) } : describe(plan_for(study)) }
        end
        def progress
          with_study { |study| { study: ResumePlan.new(study).progress } }
        end
        private
        def with_study
          given = @query['study'].to_s
          found = studies(_id: given)
          found = studies('$or' => [{ name: given }, { display_name: given }]) if found.empty?
          return yield Study.new(found.first['_id']) if found.one?
          { refusal: found.empty? ? 'unknown' : 'ambiguous', details: found.map { |study| tell_apart(study) } }
        end
        def studies(filter)
          Study.collection(:analyses).find(filter).projection(created_at: 1).sort(created_at: -1).limit(MOST_NAMESAKES).to_a
        end
        def tell_apart(study)
          [study['_id'], study['created_at']&.utc&.iso8601].compact.join(', made ')
        end
        def plan_for(study)
          ResumePlan.new(study, reruns_failed: @query['failed'] == 'true')
        end
        def describe(plan)
          refusal = plan.refusal
          refusal ? { refusal: refusal } : plan.to_h
        end
        def alone(study)
          answer = { refusal: 'busy' }
          Hold.new('resume', study.id).while_held { answer = yield }
          answer
        end
        def act(plan)
          refusal = plan.refusal
          return { refusal: refusal } if refusal
          return plan.state == 'at-work' ? { hasActed: false } : { refusal: 'changed' } if plan.action != @query['action']
          Resume.new(plan).carry_out
          { hasActed: true }
        end
      end
    end
    module Additions
      class WebMiddleware
        UPLOAD = %r{\A/data_points/([^/]+)/upload_file}.freeze
        OFF = 'additions:off'
        def self.publish_cures
          Patience.once { Resque.redis.hset(OFF, ENV.fetch('QUEUES'), JSON.generate(Cures.off)) }
        end
        def initialize(app)
          @app = app
        end
        def call(env)
          own_answer(env) || @app.call(env).tap { |status, _| drop_earlier_upload(env) if status == 201 }
        rescue StandardError => e
          raise unless Outage.any?(e)
          Additions.log("answered 503, as a store is away: #{e.class}")
          json(503, { error: 'a store is away' }, PatientHttp::CUT_SHORT.downcase => 'true')
        end
        private
        def own_answer(env)
          body = case CONTRACT[:routes].key(env['PATH_INFO'])
                 when :cures then { off: cures_off }
                 when :steps then { steps: cures_off.key?('steps') ? [] : UnfinishedSteps.list }
                 when :resume then ResumeRoute.new(env).resume(cures_off)
                 when :progress then ResumeRoute.new(env).progress
                 end
          body && json(200, body)
        end
        def cures_off
          published = Patience.once { Resque.redis.hvals(OFF) } || []
          published.map { |text| JSON.parse(text) }.reduce(Cures.off, :merge)
        end
        def drop_earlier_upload(env)
          id = env['HTTP_X_REPEATED'] && env['PATH_INFO'][UPLOAD, 1] or return
          datapoint = Study.collection(:data_points).find(_id: id)
          earlier = earlier_files(datapoint.projection(result_files: 1).first&.fetch('result_files', nil) || [])
          datapoint.update_one('$pull' => { result_files: { _id: { '$in' => earlier } } }) if earlier.any?
        end
        def earlier_files(files)
          alike = files.group_by { |file| file.values_at('display_name', 'type', 'attachment_file_name') }
          alike.values.flat_map { |group| group[0...-1] }.map { |file| file['_id'] }
        end
        def json(status, body, headers = {})
          [status, { 'content-type' => 'application/json' }.merge(headers), [JSON.generate(body)]]
        end
      end
    end
    module Additions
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
          def announced?
            Patience.once { Resque.redis.strlen('restoring').positive? }
          end
          private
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
        def call(env)
          return @app.call(env) if %w[GET HEAD].include?(env['REQUEST_METHOD']) || !Restore.unfinished?
          [503, { 'content-type' => 'text/plain' }, [REFUSAL]]
        end
      end
    end
    module Additions
      class << self
        def start_in_app(config)
          Cures.install('web-away') { wait_for_web }
          Cures.install('database-away') { PatientMongo.install }
          Cures.install('routes') { config.middleware.use(WebMiddleware) }
          Cures.install('restores') { Restore.install(config) }
          config.after_initialize { Additions.watch_jobs }
        end
        def watch_jobs
          Cures.install('killed-jobs') { JobProcess.install }
          Cures.install('simulations') { WatchedJobs.install_simulations }
          Cures.install('steps') { WatchedJobs.install_steps }
          Patience.once { FileUtils.touch(CONTRACT[:stepsInOrderFile]) } unless Cures.off.key?('steps')
          WebMiddleware.publish_cures
        end
        def start_in_helper(arguments)
          trace = TracePoint.new(:end) do |event|
            next unless event.path.end_with?('/net/http.rb') && event.self.name == 'Net::HTTP'
            trace.disable
            Cures.install('web-away') { PatientHttp.install }
            AlgorithmHelper.start(arguments)
          end
          trace.enable
        end
        private
        def wait_for_web
          require 'net/http'
          PatientHttp.install
        end
      end
      defined?(Rails.application) ? start_in_app(Rails.application.config) : start_in_helper(ARGV.dup)
    end
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: web-files
  namespace: openstudio-server
data:
  facts.rb-e641b4ea: |
    module Facts
      CONTRACT = {"dataPath":"/mnt/openstudio","routes":{"json":"/facts/facts.json","metrics":"/facts/metrics.txt"},"queues":{"simulations":"simulations","requeued":"requeued","analyses":"analyses","wrappers":"analysis_wrappers","background":"background"},"workerQueues":["requeued","simulations"],"unfinished":["queued","started"],"finalized":"post-processing finished","idleKey":"idle:%s:%s","timeoutSeconds":28800,"backupNote":"backup:last","everySeconds":20,"untakenSeconds":600,"fewIdleWorkers":4,"silenceSeconds":180}.freeze
    end
    module Facts
      module Words
        private
        def number(count)
          count.to_s.gsub(/\B(?=(\d{3})+\z)/, ',')
        end
        def several(count, noun)
          "#{number(count)} #{noun}#{'s' unless count == 1}"
        end
        def span(seconds)
          return several(seconds.round, 'second') if seconds < 120
          seconds < 7200 ? several((seconds / 60).floor, 'minute') : several((seconds / 3600).floor, 'hour')
        end
      end
    end
    module Facts
      class Tally
        RECENT_SECONDS = 3600
        SUCCESS = 'completed normal'
        OUTCOMES = { 'datapoint failure' => :failed, 'datapoint canceled' => :canceled }.freeze
        STATES = %i[done failed canceled running waiting not_queued external].freeze
        def initialize(rows)
          @rows = rows.group_by { |row| state_of(row) }
          @success = rows.find { |row| row['kind'] == SUCCESS }
        end
        def count(*states)
          values('count', states).sum
        end
        def recently(*states)
          values('recent', states).sum
        end
        def never_run
          count(:not_queued) + values('instant', %i[canceled]).sum
        end
        def seconds(*states)
          values('total_ms', states).sum / 1000.0
        end
        def first_start
          values('first', %i[done failed running]).min
        end
        def oldest_running
          values('first', %i[running]).min
        end
        def oldest_waiting
          values('first', %i[waiting]).min
        end
        def last_taken
          values('last', %i[done failed running]).max
        end
        def last_change
          values('last', STATES).max
        end
        def peers
          count, total, most = @success&.values_at('count', 'total_ms', 'most_ms')
          most ? [count, total / 1000.0 / count, most / 1000.0] : [0, 0, 0]
        end
        private
        def values(field, states)
          states.flat_map { |state| @rows.fetch(state, []) }.filter_map { |row| row[field] }
        end
        def state_of(row)
          case row['status']
          when 'na' then :not_queued
          when 'queued' then row['kind'] ? :waiting : :external
          when 'started' then :running
          else OUTCOMES.fetch(row['kind'], :done)
          end
        end
      end
    end
    module Facts
      class Study
        RECENT_SECONDS = 3 * 24 * 3600
        UNDER_WAY = %w[queued started post-processing].freeze
        STATES = { 'completed' => 'post-processing', CONTRACT[:finalized] => 'completed', 'failed' => 'failed' }.freeze
        LONGEST_NAME = 200
        attr_reader :tally
        def initialize(analysis, steps, tally, now)
          @analysis = analysis
          @steps = steps || {}
          @tally = tally
          @now = now
        end
        def id
          @analysis['_id']
        end
        def name
          [*@analysis.values_at('display_name', 'name'), id].map(&:to_s).find { |text| !text.empty? }[0, LONGEST_NAME]
        end
        def state
          return 'stopped' if @steps['message'] == 'datapoint canceled' && tally.count(:waiting).zero?
          return 'started' if outstanding? || @steps['statuses']&.include?('started')
          @steps.empty? ? 'completed' : STATES.fetch(@steps['status'], 'queued')
        end
        def shown?
          outstanding? || UNDER_WAY.include?(state) || (!@steps.empty? && quiet_seconds < RECENT_SECONDS)
        end
        def holds_process?
          state == 'started' || outstanding?
        end
        def step_changed
          @steps['changed']
        end
        def quiet_seconds
          @now - ([step_changed, tally.last_change].compact.max || @now)
        end
        def longest_seconds
          @now - tally.oldest_running if tally.oldest_running
        end
        def timeout_seconds
          @analysis['run_workflow_timeout'].to_i.nonzero? || CONTRACT[:timeoutSeconds]
        end
        def per_hour
          ended = tally.count(:done, :failed)
          return unless state == 'started' && ended.positive? && tally.first_start
          mean = tally.seconds(:done, :failed) / ended
          mean > Tally::RECENT_SECONDS / 4 ? tally.count(:running) * 3600 / mean : recent_per_hour
        end
        def expected_end
          return unless @steps['type'] == 'batch_run' && per_hour&.positive?
          @now + ((tally.count(:waiting, :not_queued) + (tally.count(:running) / 2.0)) * 3600 / per_hour)
        end
        private
        def outstanding?
          tally.count(:waiting, :running).positive?
        end
        def recent_per_hour
          tally.recently(:done, :failed) * 3600.0 / (@now - tally.first_start).clamp(1, Tally::RECENT_SECONDS)
        end
      end
    end
    require 'open3'
    module Facts
      Disk = Struct.new(:size_bytes, :used_bytes, :files)
      class Volume
        def initialize(path, patience_seconds = 10)
          @path = path
          @patience_seconds = patience_seconds
        end
        def disk
          @probe = Thread.new { Open3.capture2e('stat', '-f', '-c', '%S %b %f %a %c %d', @path) } unless @probe&.alive?
          raise IOError, "it has not answered in #{@patience_seconds} seconds" unless @probe.join(@patience_seconds)
          output, status = @probe.value
          status.success? ? disk_of(output.split.map(&:to_i)) : raise(IOError, output.strip)
        end
        private
        def disk_of(numbers)
          block, blocks, free, available, files, free_files = numbers
          used = (blocks - free) * block
          Disk.new(used + (available * block), used, files.positive? ? 1 - free_files.fdiv(files) : 0)
        end
      end
    end
    module Facts
      class Database
        INDEX = %i[status analysis_id status_message job_id created_at run_queue_time run_start_time run_end_time].freeze
        INDEX_NAME = 'facts'
        RUN_TIME = { '$subtract' => %w[$run_end_time $run_start_time] }.freeze
        HAS_JOB = { '$gt' => ['$job_id', nil] }.freeze
        STEPS = { statuses: { '$addToSet' => '$status' }, status: { '$last' => '$status' },
                  message: { '$last' => '$status_message' }, type: { '$last' => '$analysis_type' },
                  changed: { '$max' => { '$max' => %w[$queued_time $start_time $end_time] } } }.freeze
        def initialize(client)
          @client = client
        end
        def studies(now)
          make_index
          steps = steps_by_study(now)
          ids = steps.keys | ids_with_work
          rows = tallies(ids, now).group_by { |row| row['study'] }
          analyses(ids).map do |analysis|
            id = analysis['_id']
            Study.new(analysis, steps[id], Tally.new(rows.fetch(id, [])), now)
          end
        end
        def study_count
          @client[:analyses].count_documents({}, hint: '_id_')
        end
        def longest_running_id(study)
          filter = { status: 'started', analysis_id: study.id, run_start_time: study.tally.oldest_running }
          datapoints.find(filter, projection: { _id: 1 }, hint: INDEX_NAME).first&.fetch('_id')
        end
        def disk
          size, used = @client.command(dbStats: 1).first.values_at('fsTotalSize', 'fsUsedSize')
          Disk.new(size.to_i, used.to_i) if size&.positive?
        end
        private
        def datapoints
          @client[:data_points]
        end
        def make_index
          datapoints.indexes.create_one(INDEX.to_h { |field| [field, 1] }, name: INDEX_NAME)
        end
        def steps_by_study(now)
          since = now - Study::RECENT_SECONDS
          shown = [{ status: { '$in' => [*CONTRACT[:unfinished], 'completed'] } }, { changed: { '$gte' => since } }]
          pipeline = [{ '$sort' => { analysis_id: 1, index: 1 } }, { '$group' => { _id: '$analysis_id', **STEPS } },
                      { '$match' => { '$or' => shown } }]
          @client[:jobs].aggregate(pipeline).to_h { |row| [row['_id'], row] }
        end
        def ids_with_work
          CONTRACT[:unfinished].flat_map { |status| datapoints.distinct(:analysis_id, status: status) }
        end
        def analyses(ids)
          fields = { name: 1, display_name: 1, run_workflow_timeout: 1 }
          @client[:analyses].find({ _id: { '$in' => ids } }, projection: fields)
        end
        def tallies(ids, now)
          tally(ids, 'na', nil, last: { '$max' => '$created_at' }) +
            tally(ids, 'queued', HAS_JOB, first: { '$min' => { '$ifNull' => %w[$run_queue_time $created_at] } }) +
            tally(ids, 'started', nil, times('$run_start_time', { '$subtract' => [now, '$run_start_time'] })) +
            tally(ids, 'completed', '$status_message', { **times('$run_end_time', RUN_TIME), **counts(now) })
        end
        def times(last, duration)
          { first: { '$min' => '$run_start_time' }, last: { '$max' => last },
            total_ms: { '$sum' => duration }, most_ms: { '$max' => duration } }
        end
        def counts(now)
          { recent: { '$gte' => ['$run_end_time', now - Tally::RECENT_SECONDS] }, instant: { '$lt' => [RUN_TIME, 1000] } }
            .transform_values { |condition| { '$sum' => { '$cond' => [condition, 1, 0] } } }
        end
        def tally(ids, status, kind, fields)
          group = { _id: { study: '$analysis_id', kind: kind }, count: { '$sum' => 1 }, **fields }
          pipeline = [{ '$match' => { status: status, analysis_id: { '$in' => ids } } }, { '$group' => group }]
          datapoints.aggregate(pipeline, hint: INDEX_NAME).map { |row| row.merge(row['_id']).merge(status: status) }
        end
      end
    end
    module Facts
      Queues = Struct.new(:jobs, :workers, :study_processes, :script_running, :idle, :backup) do
        def self.unknown
          new(0, 0, 0, false, {}, {})
        end
        def self.read(redis)
          names = CONTRACT[:queues]
          workers, studies, scripts = processes(redis, names.values_at(:simulations, :analyses, :wrappers))
          new(CONTRACT[:workerQueues].sum { |queue| redis.llen("resque:queue:#{queue}") }, workers.size, studies.size,
              scripts.any? { |id| redis.get("resque:worker:#{id}") }, idle(redis), redis.hgetall(CONTRACT[:backupNote]))
        end
        def self.processes(redis, queues)
          fresh = (Time.at(redis.time.first) - CONTRACT[:silenceSeconds]).utc.iso8601
          living = redis.hgetall('resque:workers:heartbeat').select { |_, time| time >= fresh }.keys
          queues.map { |queue| living.select { |id| id[/[^:]*\z/].split(',').include?(queue) } }
        end
        def self.idle(redis)
          keys = redis.scan_each(match: "resque:#{format(CONTRACT[:idleKey], '*', '*')}", count: 5000).to_a
          keys.uniq.map { |key| key.split(':')[2] }.tally
        end
      end
    end
    module Facts
      class StudySymptoms
        include Words
        WAIT_SECONDS = 15 * 60
        SCRIPT_SECONDS = (4 * 3600) + WAIT_SECONDS
        STALL_SECONDS = 30 * 60
        SETTLE_SECONDS = 120
        FEWEST_PEERS = 5
        def initialize(study, site)
          @study = study
          @tally = study.tally
          @site = site
        end
        def all
          return {} if @study.state == 'stopped'
          by_state.merge('datapoints-failing' => failing || failing_now).compact
        end
        private
        def by_state
          case @study.state
          when 'queued' then { 'study-not-taken' => not_taken }
          when 'started' then stalled ? { 'study-stalled' => stalled } : { 'datapoint-slow' => slow || idle_alone }
          when 'post-processing' then { 'study-not-finalized' => not_finalized }
          when 'completed' then { 'study-incomplete' => incomplete }
          else { 'study-failed' => "it failed, with #{several(@tally.count(:done), 'datapoint')} done" }
          end
        end
        def not_taken
          return if @site.study_processes_full? || @site.steps_quiet_seconds < SETTLE_SECONDS || !waited_too_long?
          "it has waited for #{span(@study.quiet_seconds)}, and nothing has picked it up"
        end
        def not_finalized
          "it has been in post-processing for #{span(@study.quiet_seconds)}" if waited_too_long?
        end
        def waited_too_long?
          @study.quiet_seconds > (@site.queues.script_running ? SCRIPT_SECONDS : WAIT_SECONDS)
        end
        def stalled
          running = @tally.count(:running)
          return without_work if running.zero?
          return "#{number(idle)} of its #{number(running)} running datapoints use no CPU" if idle > [running / 2, 1].max
          "no datapoint has begun or ended for #{span(@study.quiet_seconds)}" if past_timeout?
        end
        def idle
          [@site.queues.idle.fetch(@study.id, 0), @tally.count(:running)].min
        end
        def idle_alone
          'its only running datapoint uses no CPU' if idle == 1 && @tally.count(:running) == 1
        end
        def past_timeout?
          @study.quiet_seconds > @study.timeout_seconds + STALL_SECONDS
        end
        def without_work
          return unless @tally.count(:waiting).zero? && @study.quiet_seconds > STALL_SECONDS
          "it is started, but has had no datapoint queued or running for #{span(@study.quiet_seconds)}"
        end
        def slow
          count, mean, slowest = @tally.peers
          longest = @study.longest_seconds
          return unless longest && count >= FEWEST_PEERS && longest > [STALL_SECONDS, 5 * mean, 1.5 * slowest].max
          "a datapoint has run for #{span(longest)}, and the #{number(count)} before it took #{span(mean)} on average"
        end
        def incomplete
          return unless @study.quiet_seconds > SETTLE_SECONDS
          total = @tally.count(*Tally::STATES)
          left = @tally.never_run
          return 'it shows as completed, but has no datapoints' if total.zero?
          "it shows as completed, but never ran #{number(left)} of its #{several(total, 'datapoint')}" if left.positive?
        end
        def failing
          failed = @tally.count(:failed)
          tried = @tally.count(:done, :failed, :running)
          return unless failed * 2 > tried && (failed >= 3 || @study.state != 'started')
          "#{number(failed)} of the #{several(tried, 'datapoint')} that it has tried failed"
        end
        def failing_now
          failed = @tally.recently(:failed)
          tried = @tally.recently(:done, :failed) + @tally.count(:running)
          return unless @study.state == 'started' && failed >= 10 && failed * 2 > tried
          "#{number(failed)} of the #{several(tried, 'datapoint')} that it has tried in the last hour failed"
        end
      end
    end
    module Facts
      class Site
        include Words
        FULL = 0.9
        DISKS = { shared: 'the shared volume', database: "MongoDB's disk" }.freeze
        attr_reader :studies, :queues
        def initialize(studies, queues, now)
          @studies = studies.select(&:shown?)
          @queues = queues
          @now = now
        end
        def datapoints(state)
          studies.sum { |study| study.tally.count(state) }
        end
        def count(state)
          (@counts ||= studies.map(&:state).tally).fetch(state, 0)
        end
        def study_processes_full?
          studies.count(&:holds_process?) >= [queues.study_processes, 1].max
        end
        def steps_quiet_seconds
          @steps_quiet_seconds ||= @now - (studies.filter_map(&:step_changed).max || @now)
        end
        def longest_wait_seconds
          seconds_since(studies.filter_map { |study| study.tally.oldest_waiting }.min || @now)
        end
        def untaken_seconds
          [longest_wait_seconds, *studies.filter_map { |study| study.tally.last_taken }.map { seconds_since(_1) }].min
        end
        def symptoms(workers, disks, volume_error)
          of_studies = studies.flat_map do |study|
            StudySymptoms.new(study, self).all.map { |name, detail| symptom(name, detail, study: study.id) }
          end
          hang = volume_error && symptom('volume-hangs', "the shared volume fails: #{volume_error}", disk: :shared)
          [hang, *disks.map { |name, disk| disk && full(name, disk) }, not_taken(workers), *of_studies].compact
        end
        private
        def symptom(name, detail, study: nil, disk: nil)
          { name: name, study: study, disk: disk, detail: detail }
        end
        def seconds_since(time)
          [@now - time, 0].max.round
        end
        def not_taken(workers)
          running = datapoints(:running)
          detail = taken_by_none(workers - running, running) || taken_by_few(workers - running, running)
          detail && symptom('work-not-taken', detail)
        end
        def taken_by_none(free, running)
          return unless untaken_seconds > CONTRACT[:untakenSeconds] && (running.zero? || free.positive?)
          who = free.positive? ? "with #{several(free, 'worker')} free" : 'and no worker is at work'
          waiting = several(datapoints(:waiting), 'datapoint')
          "none of #{waiting} in the queue has begun for #{span(untaken_seconds)}, #{who}"
        end
        def taken_by_few(free, running)
          return unless longest_wait_seconds > CONTRACT[:untakenSeconds]
          return unless [free, datapoints(:waiting)].min > [running, CONTRACT[:fewIdleWorkers]].max
          "datapoints have waited for #{span(longest_wait_seconds)}, with #{number(free)} of #{number(free + running)} " \
            'workers free'
        end
        def full(name, disk)
          bytes = disk.size_bytes.positive? ? disk.used_bytes.fdiv(disk.size_bytes) : 0
          share, limit = [[bytes, 'space'], [disk.files || 0, 'room for files (inodes)']].max
          return if share < FULL
          symptom('disk-full', "#{DISKS[name]} has used #{(share * 100).floor}% of its #{limit}", disk: name)
        end
      end
    end
    module Facts
      class Reading
        MOST_STUDIES = 50
        attr_reader :unread, :queues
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
        def longest_running(study, database)
          id = study.longest_seconds && database.longest_running_id(study)
          id && { id: id, seconds: [study.longest_seconds.round, 0].max }
        end
      end
    end
    module Facts
      class Metrics
        ESCAPES = { '\\' => '\\\\', '"' => '\"', "\n" => '\n' }.freeze
        def initialize(facts, backup)
          @facts = facts
          @backup = backup
          @studies = facts[:studies] || []
        end
        def to_s
          [of_site, of_studies, of_pace, of_disks, of_backup].join
        end
        private
        def of_site
          stores = %i[database queue].to_h { |store| [{ store: store }, @facts[:unread].key?(store) ? 0 : 1] }
          [gauge('facts_timestamp_seconds', 'When these metrics were read.', {} => seconds(@facts[:time])),
           gauge('store_up', 'Whether a store could be read.', stores),
           gauge('datapoints', 'Datapoints of all studies.', (@facts[:datapoints] || {}).transform_keys { { state: _1 } }),
           gauge('workers', 'Workers with a fresh heartbeat.', {} => @facts.dig(:queue, :workers)),
           gauge('symptom', 'Something that is wrong now.', symptoms)]
        end
        def symptoms
          names = @studies.to_h { |study| study.values_at(:id, :name) }
          @facts[:symptoms].to_h do |symptom|
            [{ symptom: symptom[:name], **symptom.slice(:study, :disk), name: names[symptom[:study]] }.compact, 1]
          end
        end
        def of_studies
          counts = @studies.product(Tally::STATES).to_h do |study, state|
            [labels(study, state: state), study.fetch(state == :not_queued ? :notQueued : state)]
          end
          [gauge('study_info', "A study's state.", @studies.to_h { |study| [labels(study, state: study[:state]), 1] }),
           gauge('study_datapoints', "A study's datapoints.", counts)]
        end
        def of_pace
          [each_study('datapoints_per_second', 'How fast its datapoints end.') { _1[:perHour]&.fdiv(3600) },
           each_study('expected_end_timestamp_seconds', 'When it should end.') { seconds(_1[:expectedEnd]) },
           each_study('longest_running_seconds', 'Its oldest running datapoint.') { _1.dig(:longestRunning, :seconds) },
           each_study('worker_seconds', 'The time that workers have spent on it.') { (_1[:workerHours] * 3600).round }]
        end
        def of_disks
          disks = @facts[:disks].compact.transform_keys { |name| { disk: name } }
          [gauge('disk_size_bytes', "A disk's size.", disks.transform_values { |disk| disk[:sizeBytes] }),
           gauge('disk_used_bytes', 'What is in use of it.', disks.transform_values { |disk| disk[:usedBytes] })]
        end
        def of_backup
          outcome = @backup['outcome']
          [gauge('backup_outcome', 'How the last backup ended.', { outcome: outcome } => outcome && 1),
           gauge('backup_good_timestamp_seconds', 'When a backup last saved all.', {} => @backup['goodTime']&.to_i)]
        end
        def each_study(name, help)
          gauge("study_#{name}", help, @studies.to_h { |study| [labels(study), yield(study)] })
        end
        def labels(study, more = {})
          { study: study[:id], name: study[:name], **more }
        end
        def seconds(time)
          time && Time.iso8601(time).to_i
        end
        def gauge(name, help, values)
          lines = values.compact.map do |labels, value|
            pairs = labels.map { |label, text| %(#{label}="#{text.to_s.gsub(/[\\"\n]/, ESCAPES)}") }
            "openstudio_#{name}#{"{#{pairs.join(',')}}" if pairs.any?} #{value}\n"
          end
          ["# HELP openstudio_#{name} #{help}\n", "# TYPE openstudio_#{name} gauge\n", *lines]
        end
      end
    end
    require 'fileutils'
    require 'json'
    require 'logger'
    require 'time'
    require 'uri'
    module Facts
      class Sources
        MONGO_OPTIONS = { server_selection_timeout: 5, socket_timeout: 60, retry_reads: false, max_read_retries: 0 }.freeze
        def volume
          @volume ||= Volume.new(CONTRACT[:dataPath])
        end
        def redis
          url = URI.parse(ENV.fetch('REDIS_URL'))
          @redis ||= Redis.new(host: url.host, port: url.port, password: url.password)
        end
        def database
          @database ||= begin
            Mongoid.load!('config/mongoid.yml', ENV.fetch('RAILS_ENV'))
            settings = Mongoid.clients.fetch(:default)
            settings[:options] = (settings[:options] || {}).merge(MONGO_OPTIONS)
            Database.new(Mongoid.default_client)
          end
        end
      end
      class Watch
        RETRY_SECONDS = 5
        LONGEST_PAUSE_SECONDS = 60
        def initialize(sources, folder)
          @sources = sources
          @folder = folder
        end
        def run
          loop do
            began = Time.now
            next sleep(RETRY_SECONDS) if read.unread.any?
            sleep(((Time.now - began) * 10).clamp(CONTRACT[:everySeconds], LONGEST_PAUSE_SECONDS))
          end
        end
        def read
          earlier = @reading
          @reading = Reading.new(@sources, earlier&.queues&.workers)
          log_trouble unless earlier&.unread&.keys == @reading.unread.keys
          publish(@reading.to_h, @reading.queues&.backup || {})
          @reading
        end
        private
        def log_trouble
          @reading.unread.each { |store, reason| warn "facts: cannot read the #{store}: #{reason}" }
        end
        def publish(facts, backup)
          write(:json, JSON.generate(facts))
          write(:metrics, Metrics.new(facts, backup).to_s)
        end
        def write(route, text)
          path = File.join(@folder, CONTRACT[:routes][route])
          FileUtils.mkdir_p(File.dirname(path))
          File.write("#{path}.new", text)
          File.rename("#{path}.new", path)
        end
      end
    end
    if $PROGRAM_NAME == __FILE__
      %w[mongoid redis].each { |gem| require gem }
      Facts::Watch.new(Facts::Sources.new, 'public').run
    end
---
apiVersion: v1
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: recovery-files
  namespace: openstudio-server
data:
  backlog.rb-4733acfb: |

    require 'time'

    class Backlog
      LONG = 1000
      NEARLY_ALL = 0.99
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
  cluster.rb-1c4aed4e: |

    require_relative 'json_client'
    require_relative 'worker_pod'

    class Cluster
      PAGE = 250

      def initialize(host, port, account_folder)
        @path = "/api/v1/namespaces/#{File.read("#{account_folder}/namespace")}/pods"
        url = URI::HTTPS.build(host: host, port: Integer(port))
        headers = { 'Authorization' => "Bearer #{File.read("#{account_folder}/token")}" }
        @client = JsonClient.new('the API server', url, headers: headers, ca_file: "#{account_folder}/ca.crt")
      end

      def pods_serving(queue, apps)
        pods = []
        rest = ''
        while rest
          page = @client.get("#{@path}?#{URI.encode_www_form(limit: PAGE, continue: rest)}")
          pods.concat(page.fetch('items').filter_map { |pod| WorkerPod.from(pod, queue, apps) })
          rest = page.fetch('metadata')['continue']
        end
        pods
      end

      def write_cost(pod, cost)
        patch = { metadata: { annotations: { WorkerPod::COST => cost } } }
        @client.write('PATCH', "#{@path}/#{pod.name}?fieldManager=recovery", patch, type: 'application/merge-patch+json')
      rescue JsonClient::Refused => e
        raise unless e.code == 404
      end
    end
  deletion_costs.rb-9ec1f6cd: |

    class DeletionCosts
      IDLE = '-1'
      MOST_PER_RUN = 1000

      def initialize(look, apps)
        @look = look
        @deployments = look.running_pods.reject(&:leaving?).group_by(&:app).slice(*apps).values
      end

      def changes
        @look.backlog? ? [] : @deployments.flat_map { |pods| changes_among(pods) }.first(MOST_PER_RUN)
      end

      private

      def changes_among(pods)
        idle, busy = pods.partition { |pod| @look.idle?(pod) }
        idle.empty? || busy.empty? ? [] : change(busy, from: IDLE, to: nil) + change(idle, from: nil, to: IDLE)
      end

      def change(pods, from:, to:)
        pods.select { |pod| pod.cost == from }.map { |pod| [pod, to] }
      end
    end
  doubts.rb-083477dc: |

    class Doubts
      CLOCK_ALLOWANCE_SECONDS = 60

      def initialize(first, second, silent_since, pause_seconds)
        @second = second
        @settled = first.time - pause_seconds
        pods = second.silent.select { |pod| silent_since.key?(pod.name) && !second.pruned?(pod) }
        @unexplained = pods.to_h { |pod| [pod, pod.since..(silent_since[pod.name] + CLOCK_ALLOWANCE_SECONDS)] }
      end

      def alive?(datapoint)
        [datapoint.queued_at, datapoint.started_at].compact.any? { |time| time >= @settled } ||
          !@second.pruned_holder(datapoint).nil?
      end

      def interrupted?(datapoint)
        !datapoint.pod.nil? && @second.interrupted?(datapoint.pod)
      end

      def possible_holder(datapoint)
        @unexplained.find { |_, starts| starts.cover?(datapoint.started_at) }&.first if datapoint.started_at
      end
    end
  json_client.rb-436bd365: |

    require 'json'
    require 'net/http'

    class JsonClient
      class Refused < StandardError
        attr_reader :code

        def initialize(message, code)
          super(message)
          @code = code
        end
      end

      def initialize(name, url, headers: {}, ca_file: nil)
        @name = name
        address = URI(url)
        @http = Net::HTTP.new(address.hostname, address.port, nil) # nil: never through a proxy
        @http.use_ssl = address.scheme == 'https'
        @http.ca_file = ca_file
        @http.open_timeout = 10
        @http.read_timeout = 120
        @http.max_retries = 0
        @headers = { 'Accept' => 'application/json', **headers }
      end

      def get(path, object_class: Hash)
        JSON.parse(request('GET', path), object_class: object_class)
      rescue JSON::ParserError
        raise IOError, "#{@name} answered GET #{path} with something other than JSON"
      end

      def write(method, path, body, type: 'application/json')
        request(method, path, JSON.generate(body), { 'Content-Type' => type })
      end

      private

      def request(method, path, body = nil, headers = {})
        @http.start unless @http.started?
        response = @http.send_request(method, path, body, @headers.merge(headers))
        return response.body if response.is_a?(Net::HTTPSuccess)

        raise Refused.new("#{@name} answered #{method} #{path} with #{response.code}", response.code.to_i)
      rescue SystemCallError, SocketError, IOError, Timeout::Error => e
        raise IOError, "#{@name} did not answer: #{e.message}"
      end
    end
  look.rb-a7cb8a1b: |

    class Look
      attr_reader :time, :unheld, :silent

      def initialize(ids, pods, resque, silence_seconds)
        @resque = resque
        @time = resque.now
        @patient_until = @time - silence_seconds
        @pods = pods.to_h { |pod| [pod.name, pod] }
        @unheld = ids.dup
        read_lists
        read_registry
        @silent = find_silent
      end

      def backlog?
        @backlog
      end

      def running_pods
        @pods.values.select { |pod| pod.running?(@patient_until) }
      end

      def interrupted?(name)
        @pods[name].nil? || @pods[name].interrupted?
      end

      def idle?(pod)
        !@busy.include?(pod.name) && !@silent.include?(pod)
      end

      def pruned_holder(datapoint)
        start = datapoint.started_at
        claims = pruned.fetch(datapoint.id, []).select { |claim| start.nil? || claim.since >= start.floor }
        claims.map { |claim| @pods[claim.pod] }.find { |pod| start.nil? || start >= pod.since }
      end

      def pruned_holders(id)
        pruned.fetch(id, []).map { |claim| @pods[claim.pod] }
      end

      def pruned?(pod)
        @pruned_pods ||= pruned.values.flatten.to_set(&:pod)
        @pruned_pods.include?(pod.name)
      end

      private

      def read_lists
        @resque.each_waiting_datapoint do |id|
          @backlog = true
          @unheld.delete(id)
        end
      end

      def read_registry
        claims = @resque.claims
        @known = @resque.known_workers.merge(claims.map(&:worker))
        heartbeats = @resque.heartbeats
        live = claims.select { |claim| live?(claim, heartbeats[claim.worker]) }
        @unheld.subtract(live.map(&:subject))
        @busy = live.to_set(&:pod)
      end

      def live?(claim, heartbeat)
        pod = @pods[claim.pod]
        return false if pod&.since && claim.since < pod.since

        pod&.running?(@patient_until) || (heartbeat && heartbeat > @patient_until)
      end

      def find_silent
        heard = @known.to_set { |worker| ResqueKeys.pod_of(worker) }
        unheard = running_pods.reject { |pod| heard.include?(pod.name) }
        polling = unheard.empty? ? [] : @resque.polling_addresses
        unheard.reject { |pod| polling.include?(pod.address) }.to_set
      end

      def pruned
        @pruned ||= @resque.pruned_claims
                           .select { |claim| !@known.include?(claim.worker) && @pods[claim.pod]&.running?(@patient_until) }
                           .group_by(&:subject)
      end
    end
  lost_steps.rb-d10d9592: |

    require 'set'

    class LostSteps
      def initialize(web, resque, notes, report)
        @web = web
        @resque = resque
        @notes = notes
        @report = report
      end

      def queue_again(pause_seconds, silence_seconds, &pods)
        before = unheld(silence_seconds, &pods)
        return if before.empty?

        sleep pause_seconds
        (unheld(silence_seconds, &pods) & before).reverse_each do |step|
          @notes.keep_lock
          @resque.push(step.fetch('queue'), step.fetch('job'))
          @report.log("analysis #{step['analysis']}: queued #{step['job']['class']} again, as nobody had it")
        end
      end

      private

      def unheld(silence_seconds, &pods)
        steps = @web.unfinished_steps
        return [] if steps.empty?

        taken = @resque.study_work
        unwatched, watched = steps.reject { |step| taken.include?(step['subject']) }.partition { |step| step['unwatched'] }
        steps & (watched + unclaimed(unwatched, silence_seconds, &pods))
      end

      def unclaimed(steps, silence_seconds)
        return [] if steps.empty? || !yield.all?(&:additions?)

        claimed = claimed_analyses(silence_seconds)
        steps.reject { |step| claimed.include?(step['analysis']) }
      end

      def claimed_analyses(silence_seconds)
        patient_until = @resque.now - silence_seconds
        beating = @resque.heartbeats.select { |_, time| time > patient_until }
        @resque.claims.select { |claim| beating.key?(claim.worker) }.to_set(&:subject)
      end
    end
  main.rb-e16c145c: |


    %w[recovery redis_connection report].each { |file| require_relative file }

    $stdout.sync = true
    report = Report.new
    begin
      Recovery.new(report, RedisConnection.new(ENV.fetch('QUEUE_URL'), ENV.fetch('REDIS_PASSWORD'))).run
    rescue StandardError => e
      report.problem(e)
    end
    report.write(ENV.fetch('REPORT_FILE', '/dev/termination-log'))
    exit !report.problems?
  notes.rb-15369506: |

    require 'json'
    require 'securerandom'

    class Notes
      LOCK = 'recovery:lock'
      LOCK_SECONDS = 180
      SILENT = 'recovery:silent'
      SILENT_SECONDS = 270
      LISTED = 'recovery:listed'
      GIVEN_UP = 'recovery:given-up'
      GIVEN_UP_SECONDS = 7 * 24 * 3600

      def initialize(redis)
        @redis = redis
        @token = SecureRandom.hex
      end

      def locked
        return false unless @redis.call('SET', LOCK, @token, 'NX', 'EX', LOCK_SECONDS)

        yield
        @redis.call('DEL', LOCK) if @redis.call('GET', LOCK) == @token
        true
      end

      def lock_holder
        @redis.call('GET', LOCK)
      end

      def keep_lock
        raise IOError, 'this run lost its lock in Redis' unless @redis.call('GET', LOCK) == @token

        @redis.call('EXPIRE', LOCK, LOCK_SECONDS)
      end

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
  queuing_flags.rb-f616e37d: |

    class QueuingFlags
      KEY = "resque:#{ENV.fetch('QUEUING_FLAG')}"

      def initialize(redis, web, report, pause_seconds)
        @redis = redis
        @web = web
        @report = report
        @pause_seconds = pause_seconds
      end

      def release_abandoned(&look)
        before = unheld(flagged, &look).to_h { |id| [id, @web.unqueued_count(id)] }
        return if before.empty?

        sleep @pause_seconds
        unheld(before.keys, &look).each { |id| release(id) if @web.unqueued_count(id) == before[id] }
      end

      private

      def flagged
        @redis.call('KEYS', format(KEY, '*')).map { |key| key.split(':')[2] }
      end

      def unheld(ids)
        return [] if ids.empty?

        look = yield Set.new(ids)
        ids.reject do |id|
          holder = look.unheld.include?(id) ? doubt(look, id) : 'its batch run is at work'
          @report.log("analysis #{id}: left its queuing flag, as #{holder}") if holder
          holder
        end
      end

      def doubt(look, id)
        pod = look.pruned_holders(id).first || look.silent.first
        "the pod #{pod.name} may hold it" if pod
      end

      def release(id)
        return if @redis.call('DEL', format(KEY, id)).zero?

        @report.log("analysis #{id}: removed its queuing flag, which held up every batch run")
      end
    end
  recovery.rb-986331ba: |

    %w[backlog cluster deletion_costs doubts look lost_steps notes queuing_flags reruns resque_keys web]
      .each { |file| require_relative file }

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
  redis_connection.rb-c53e9c12: |

    require 'io/wait'
    require 'socket'
    require 'uri'

    class RedisConnection
      Refused = Class.new(StandardError)
      TIMEOUT_SECONDS = 30

      def initialize(url, password)
        @address = URI(url)
        call('AUTH', password)
      end

      def call(*words, &each_item)
        reply = exchange(words, &each_item)
        reply.is_a?(Refused) ? raise(reply) : reply
      rescue SystemCallError, SocketError, IOError => e
        raise IOError, "Redis did not answer: #{e.message}"
      end

      def keys_like(pattern)
        cursor = '0'
        found = []
        loop do
          cursor, keys = call('SCAN', cursor, 'MATCH', pattern, 'COUNT', 5000)
          found.concat(keys)
          return found if cursor == '0'
        end
      end

      private

      def exchange(words, &each_item)
        raise IOError, 'an earlier reply was cut short' if @in_reply

        @in_reply = true
        @socket ||= Socket.tcp(@address.hostname, @address.port, connect_timeout: TIMEOUT_SECONDS)
        @socket.write(["*#{words.size}", *words.map { |word| "$#{word.to_s.bytesize}\r\n#{word}" }, ''].join("\r\n"))
        read_reply(&each_item).tap { @in_reply = false }
      end

      def read_reply(&each_item)
        line = next_line
        case line[0]
        when '-' then Refused.new("Redis refused: #{line[1..]}")
        when ':' then Integer(line[1..])
        when '$' then read_string(Integer(line[1..]))
        when '*' then read_items(Integer(line[1..]), &each_item)
        else line[1..]
        end
      end

      def read_items(count)
        block_given? ? count.times { yield read_reply } : Array.new(count) { read_reply }
      end

      def read_string(size)
        return if size.negative?

        text = @socket.read(size)
        next_line # Raises if the text was cut short.
        text.force_encoding(Encoding::UTF_8)
      end

      def next_line
        raise IOError, 'timed out' unless @socket.wait_readable(TIMEOUT_SECONDS)

        @socket.readline("\r\n", chomp: true)
      end
    end
  report.rb-2d8d1cbd: |

    require 'json'
    require 'time'

    class Report
      EXAMPLES = 5
      MOST_BYTES = 4096

      def initialize
        @summary = { time: Time.now.utc.iso8601, problems: [] }
        %i[rerun canceled unsure givenUp].each { |outcome| @summary[outcome] = { count: 0, datapoints: [] } }
      end

      def log(line)
        puts line
      end

      def add(outcome, datapoint, reason)
        log("datapoint #{datapoint.id} of analysis #{datapoint.analysis}: #{'left, as ' if outcome == :unsure}#{reason}")
        entry = { id: datapoint.id, analysis: datapoint.analysis, reason: reason }
        @summary[outcome][:datapoints] << entry if (@summary[outcome][:count] += 1) <= EXAMPLES
        entry
      end

      def problem(error)
        log("left undone until the next run: #{error.message}")
        @summary[:problems] << error.message[0, 200]
      end

      def problems?
        @summary[:problems].any?
      end

      def merge(fields)
        @summary.merge!(fields)
      end

      def write(path)
        lists = @summary.values.grep(Hash).map { |outcome| outcome[:datapoints] } << @summary[:problems]
        lists.max_by(&:size).pop while JSON.generate(@summary).bytesize > MOST_BYTES
        File.write(path, JSON.generate(@summary))
      end
    end
  reruns.rb-c320fb5e: |

    class Reruns
      LIMIT = 3
      DIED = 'its worker died'
      LIMIT_OF_ALL = 20
      CANCELED = 'datapoint canceled'
      MOST_PER_RUN = 5000
      MOST_REFUSALS = 5

      def initialize(web, resque, notes, report)
        @web = web
        @resque = resque
        @notes = notes
        @report = report
        @refusals = 0
      end

      def settle_all(ids, doubts)
        @report.log("#{ids.size} datapoints to look into; #{MOST_PER_RUN} in this run") if ids.size > MOST_PER_RUN
        ids.to_a.sample(MOST_PER_RUN).each do |id|
          @notes.keep_lock
          datapoint = @web.unfinished(id)
          settle(datapoint, doubts) if datapoint && !doubts.alive?(datapoint)
        rescue JsonClient::Refused => e
          raise if (@refusals += 1) == MOST_REFUSALS

          @report.problem(e)
        end
      end

      private

      def settle(datapoint, doubts)
        pod = doubts.possible_holder(datapoint)
        return @report.add(:unsure, datapoint, "the pod #{pod.name} may be running it") if pod

        act(datapoint, cause_of(datapoint, doubts))
      end

      def cause_of(datapoint, doubts)
        return 'its job was lost' unless datapoint.status == 'started'

        doubts.interrupted?(datapoint) ? 'its pod was taken away' : DIED
      end

      def act(datapoint, cause)
        case @web.analysis_state(datapoint.analysis)
        when :running then rerun_or_give_up(datapoint, cause)
        when :stopped then close(:canceled, datapoint, cause, 'its analysis was stopped', status_message: CANCELED)
        else @report.add(:unsure, datapoint, 'its analysis is missing, starting, or being stopped')
        end
      end

      def rerun_or_give_up(datapoint, cause)
        deaths = datapoint.history.count { |line| line.include?(DIED) }
        return give_up(datapoint, cause, LIMIT) if cause == DIED && deaths >= LIMIT
        return give_up(datapoint, cause, LIMIT_OF_ALL) if datapoint.history.size >= LIMIT_OF_ALL

        rerun(datapoint, cause, cause == DIED ? "rerun #{deaths + 1} of #{LIMIT}" : 'rerun, not counted')
      end

      def rerun(datapoint, cause, reason)
        @web.update(datapoint, line(cause, reason), status: 'queued', run_queue_time: now, job_id: datapoint.id)
        @resque.push_datapoint(datapoint.id)
        @report.add(:rerun, datapoint, reason)
      end

      def give_up(datapoint, cause, reruns)
        reason = "given up after #{reruns} reruns"
        fields = { status_message: 'datapoint failure', sdp_log_file: [*datapoint.history, line(cause, reason)] }
        @notes.add_given_up(close(:givenUp, datapoint, cause, reason, fields))
      end

      def close(outcome, datapoint, cause, reason, fields)
        @web.update(datapoint, line(cause, reason), status: 'completed', run_end_time: now, **fields)
        @report.add(outcome, datapoint, reason)
      end

      def line(cause, reason)
        "#{now} #{cause}: #{reason}"
      end

      def now
        Time.now.utc.iso8601
      end
    end
  resque_keys.rb-5e0db3d5: |

    require 'json'
    require 'set'
    require 'time'

    class ResqueKeys
      Claim = Struct.new(:worker, :subject, :since) do
        def pod
          ResqueKeys.pod_of(worker)
        end
      end

      SIMULATIONS = ENV.fetch('SIMULATIONS_QUEUE')
      WORKER_QUEUES = ENV.fetch('WORKER_QUEUES').split(',').freeze
      STUDY_QUEUES = %w[WRAPPERS_QUEUE ANALYSES_QUEUE].map { |name| ENV.fetch(name) }.freeze
      RECENT_FAILURES = 30_000
      PAGE = 1000
      POLLING = /\baddr=\[?(\S+?)\]?:\d+ .* idle=\d .* cmd=(?:lpop|get)\b/.freeze

      def self.pod_of(worker)
        worker[/[^:]*/]
      end

      def initialize(redis)
        @redis = redis
      end

      def now
        Time.at(Integer(@redis.call('TIME').first))
      end

      def each_waiting_datapoint
        WORKER_QUEUES.each { |queue| each_job(queue) { |job| yield subject_of(job) } }
      end

      def study_work
        waiting = []
        STUDY_QUEUES.each { |queue| each_job(queue) { |job| waiting.concat(job['args'].first(3)) } }
        held = @redis.keys_like('resque:held:study:*').map { |key| key.split(':')[3] }
        (waiting + held).to_set { |id| id.is_a?(Hash) ? id['$oid'] : id }
      end

      def claims
        keys = @redis.keys_like('resque:worker:*').reject { |key| key.end_with?(':started') }
        keys.each_slice(PAGE).flat_map { |page| page.zip(@redis.call('MGET', *page)) }.filter_map do |key, text|
          next unless text

          job = JSON.parse(text)
          Claim.new(key.delete_prefix('resque:worker:'), subject_of(job['payload']), Time.iso8601(job['run_at']))
        end
      end

      def known_workers
        counted = @redis.keys_like('resque:stat:processed:*').map { |key| key.delete_prefix('resque:stat:processed:') }
        Set.new(@redis.call('SMEMBERS', 'resque:workers')).merge(counted)
      end

      def heartbeats
        @redis.call('HGETALL', 'resque:workers:heartbeat').each_slice(2).to_h.transform_values { |time| Time.parse(time) }
      end

      def pruned_claims
        count = @redis.call('LLEN', 'resque:failed')
        ([count - RECENT_FAILURES, 0].max...count).step(PAGE).flat_map do |first|
          @redis.call('LRANGE', 'resque:failed', first, first + PAGE - 1).grep(/DirtyExit/).map { |text| failed(text) }
        end
      end

      def polling_addresses
        Set.new(@redis.call('CLIENT', 'LIST').scan(POLLING).flatten)
      rescue RedisConnection::Refused
        Set.new # Some hosted services withhold the command.
      end

      def push_datapoint(id)
        push(SIMULATIONS, class: ENV.fetch('SIMULATE_JOB'), args: [id])
      end

      def push(queue, job)
        @redis.call('SADD', 'resque:queues', queue)
        @redis.call('LPUSH', "resque:queue:#{queue}", JSON.generate(job))
      end

      private

      def failed(text)
        failure = JSON.parse(text)
        Claim.new(failure['worker'], subject_of(failure['payload']), Time.parse(failure['failed_at']))
      end

      def each_job(queue)
        @redis.call('LRANGE', "resque:queue:#{queue}", 0, -1) { |job| yield JSON.parse(job) }
      end

      def subject_of(payload)
        payload&.dig('args', payload['class'] == ENV.fetch('RUN_JOB') ? 1 : 0)
      end
    end
  web.rb-c149831b: |

    require 'erb'
    require 'set'
    require 'time'
    require_relative 'json_client'

    class Web
      Datapoint = Struct.new(:id, :analysis, :status, :queued_at, :started_at, :logs) do
        def history
          logs.fetch('recovery', [])
        end

        def pod
          logs['pod']&.first
        end
      end

      OnlyIds = Struct.new(:kept) do
        def []=(key, value)
          self.kept = value if %w[data_points _id].include?(key)
        end
      end

      UNFINISHED = ENV.fetch('UNFINISHED_STATES').split(',').freeze

      def initialize(url)
        @client = JsonClient.new('web', url)
      end

      def facts
        @client.get(ENV.fetch('FACTS_ROUTE'))
      rescue JsonClient::Refused, IOError
        nil
      end

      def unfinished_ids(without: nil)
        (UNFINISHED - [without]).each_with_object(Set.new) do |status, ids|
          list = @client.get("/data_points/status.json?status=1&jobs=#{status}", object_class: OnlyIds)
          list.kept.each { |row| ids << row.kept }
        end
      end

      def unfinished(id)
        found = @client.get("#{path_of('data_points', id)}.json").fetch('data_point')
        return unless resque_owes?(found)

        times = found.values_at('run_queue_time', 'run_start_time').map { |time| time && Time.parse(time) }
        Datapoint.new(id, found.fetch('analysis_id'), found['status'], *times, found['worker_logs'] || {})
      rescue JsonClient::Refused => e
        raise unless e.code == 422
      end

      def unfinished_steps
        @client.get(ENV.fetch('STEPS_ROUTE')).fetch('steps')
      rescue JsonClient::Refused => e
        e.code == 404 ? [] : raise
      end

      def update(datapoint, line, fields)
        changes = { **fields, worker_logs: datapoint.logs.merge('recovery' => [*datapoint.history, line]) }
        @client.write('PUT', "#{path_of('data_points', datapoint.id)}.json", { data_point: changes })
      end

      def analysis_state(id)
        analysis = @client.get("#{path_of('analyses', id)}/status.json?jobs=none")['analysis']
        analysis ? state_of(analysis.fetch('run_flag'), analysis.fetch('jobs').last) : :unknown
      end

      def unqueued_count(id)
        @client.get("#{path_of('analyses', id)}/status.json?jobs=na")['analysis']&.fetch('data_points')&.size
      end

      private

      def resque_owes?(datapoint)
        status = datapoint.fetch('status')
        status == 'started' || (status == 'queued' && datapoint['job_id'])
      end

      def state_of(run_flag, last_job)
        return :running unless last_job

        status, message = last_job.values_at('status', 'status_message')
        return status == 'completed' && message == 'datapoint canceled' ? :unknown : :running if run_flag

        [nil, 'queued'].include?(status) ? :unknown : :stopped
      end

      def path_of(collection, id)
        "/#{collection}/#{ERB::Util.url_encode(id)}"
      end
    end
  worker_pod.rb-0913a2af: |

    require 'time'

    class WorkerPod
      COST = 'controller.kubernetes.io/pod-deletion-cost'

      attr_reader :name, :app, :address, :since

      def self.from(pod, queue, apps)
        containers = pod['spec']['containers']
        worker = containers.find { |container| serves?(container, queue) }
        worker ||= containers.first if apps.include?(pod.dig('metadata', 'labels', 'app'))
        worker && new(pod['metadata'], pod['status'], worker['name'])
      end

      def self.serves?(container, queue)
        container.fetch('env', []).any? { |env| env['name'] == 'QUEUES' && env['value'].to_s.include?(queue) }
      end

      def initialize(metadata, status, container)
        @name = metadata['name']
        @app = metadata.dig('labels', 'app')
        @annotations = metadata['annotations'] || {}
        @grace_ends = time_of(metadata['deletionTimestamp'])
        @address = status['podIP']
        @node_lost = node_lost_time(status)
        state = status.fetch('containerStatuses', []).find { |candidate| candidate['name'] == container } || {}
        read_container(status, state)
        @ended_by_node = ended_by_node?(status, state)
      end

      def cost
        @annotations[COST]
      end

      def additions?
        @annotations.key?(ENV.fetch('ADDITIONS_ANNOTATION'))
      end

      def leaving?
        !@grace_ends.nil?
      end

      def interrupted?
        leaving? || !@node_lost.nil? || @ended_by_node
      end

      def running?(patient_until)
        @running && [@node_lost, @grace_ends].compact.none? { |time| time < patient_until }
      end

      private

      def read_container(status, container)
        started = container.dig('state', 'running', 'startedAt')
        ended = %w[state lastState].filter_map { |state| container.dig(state, 'terminated', 'finishedAt') }.first
        @running = !started.nil? && !%w[Failed Succeeded].include?(status['phase'])
        @since = time_of(started || ended)
      end

      def ended_by_node?(status, container)
        return status['reason'] != 'Evicted' if status['phase'] == 'Failed'

        container.dig('lastState', 'terminated', 'reason') == 'Unknown'
      end

      def node_lost_time(status)
        ready = status.fetch('conditions', []).find { |condition| condition['type'] == 'Ready' }
        time_of(ready['lastTransitionTime']) if ready && ready['status'] == 'False' && ready['reason'].nil?
      end

      def time_of(text)
        text && Time.iso8601(text)
      end
    end
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: nfs-pvc-data
  namespace: openstudio-server
spec:
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 110Gi
  storageClassName: ssd
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: nfs-pvc
  namespace: openstudio-server
spec:
  accessModes:
    - ReadWriteMany
  resources:
    requests:
      storage: 100Gi
  storageClassName: nfs
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: db
  namespace: openstudio-server
spec:
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 100Gi
  storageClassName: ssd
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: redis
  namespace: openstudio-server
spec:
  accessModes:
    - ReadWriteOnce
  resources:
    requests:
      storage: 100Gi
  storageClassName: ssd
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: db
  namespace: openstudio-server
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app: web
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: web-background
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: worker
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: worker-spot
              release: openstudio-server
        - podSelector:
            matchLabels:
              openstudio-server/fleet: member
              release: openstudio-server
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: keda
      ports:
        - port: 27017
          protocol: TCP
  podSelector:
    matchLabels:
      app: db
      release: openstudio-server
  policyTypes:
    - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: queue
  namespace: openstudio-server
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app: recovery
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: web
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: web-background
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: worker
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: worker-spot
              release: openstudio-server
        - podSelector:
            matchLabels:
              openstudio-server/fleet: member
              release: openstudio-server
      ports:
        - port: 6379
          protocol: TCP
  podSelector:
    matchLabels:
      app: redis
      release: openstudio-server
  policyTypes:
    - Ingress
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: rserve
  namespace: openstudio-server
spec:
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app: web
              release: openstudio-server
        - podSelector:
            matchLabels:
              app: web-background
              release: openstudio-server
      ports:
        - port: 6311
          protocol: TCP
  podSelector:
    matchLabels:
      app: rserve
      release: openstudio-server
  policyTypes:
    - Ingress
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
spec:
  ports:
    - name: nfs
      port: 2049
      protocol: TCP
      targetPort: nfs
    - name: nfs-udp
      port: 2049
      protocol: UDP
      targetPort: nfs-udp
    - name: nlockmgr
      port: 32803
      protocol: TCP
      targetPort: nlockmgr
    - name: nlockmgr-udp
      port: 32803
      protocol: UDP
      targetPort: nlockmgr-udp
    - name: mountd
      port: 20048
      protocol: TCP
      targetPort: mountd
    - name: mountd-udp
      port: 20048
      protocol: UDP
      targetPort: mountd-udp
    - name: rquotad
      port: 875
      protocol: TCP
      targetPort: rquotad
    - name: rquotad-udp
      port: 875
      protocol: UDP
      targetPort: rquotad-udp
    - name: rpcbind
      port: 111
      protocol: TCP
      targetPort: rpcbind
    - name: rpcbind-udp
      port: 111
      protocol: UDP
      targetPort: rpcbind-udp
    - name: statd
      port: 662
      protocol: TCP
      targetPort: statd
    - name: statd-udp
      port: 662
      protocol: UDP
      targetPort: statd-udp
  selector:
    app: nfs-server-provisioner
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: db
  namespace: openstudio-server
spec:
  ports:
    - name: db
      port: 27017
      protocol: TCP
      targetPort: 27017
  selector:
    app: db
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: queue
  namespace: openstudio-server
spec:
  ports:
    - name: redis
      port: 6379
      protocol: TCP
      targetPort: 6379
  selector:
    app: redis
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: rserve
  namespace: openstudio-server
spec:
  ports:
    - name: rserve
      port: 6311
      protocol: TCP
      targetPort: 6311
  selector:
    app: rserve
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    argocd.argoproj.io/sync-options: Prune=confirm,Delete=confirm
    kustomize.toolkit.fluxcd.io/prune: disabled
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: web
  namespace: openstudio-server
spec:
  ports:
    - name: http
      port: 80
      protocol: TCP
      targetPort: 80
  selector:
    app: web
    release: openstudio-server
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.beta.kubernetes.io/aws-load-balancer-connection-idle-timeout: "3600"
    service.beta.kubernetes.io/aws-load-balancer-internal: "true"
    service.beta.kubernetes.io/aws-load-balancer-listener-attributes.TCP-80: tcp.idle_timeout.seconds=3600
    service.beta.kubernetes.io/aws-load-balancer-scheme: internal
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    release: openstudio-server
  name: ingress-load-balancer
  namespace: openstudio-server
spec:
  externalTrafficPolicy: Local
  ports:
    - name: http
      port: 80
      protocol: TCP
      targetPort: 80
  selector:
    app: web
    release: openstudio-server
  type: LoadBalancer
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    argocd.argoproj.io/compare-options: IgnoreExtraneous
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
    openstudio-server/package-version: 0.3.0
    single-owner/replicas: "1"
  labels:
    app.kubernetes.io/component: shared-storage
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: openstudio-server-nfs-server-provisioner
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: nfs-server-provisioner
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
      labels:
        app: nfs-server-provisioner
        release: openstudio-server
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: karpenter.sh/capacity-type
                    operator: NotIn
                    values:
                      - spot
                  - key: eks.amazonaws.com/capacityType
                    operator: NotIn
                    values:
                      - SPOT
      automountServiceAccountToken: true
      containers:
        - args:
            - "-provisioner=cluster.local/openstudio-server-nfs-server-provisioner"
            - "-device-based-fsids=false"
          env:
            - name: POD_IP
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: status.podIP
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
            - name: SERVICE_NAME
              value: openstudio-server-nfs-server-provisioner
          image: quay.io/kubernetes_incubator/nfs-provisioner:v2.3.0
          imagePullPolicy: IfNotPresent
          name: nfs-server-provisioner
          ports:
            - containerPort: 2049
              name: nfs
              protocol: TCP
            - containerPort: 2049
              name: nfs-udp
              protocol: UDP
            - containerPort: 32803
              name: nlockmgr
              protocol: TCP
            - containerPort: 32803
              name: nlockmgr-udp
              protocol: UDP
            - containerPort: 20048
              name: mountd
              protocol: TCP
            - containerPort: 20048
              name: mountd-udp
              protocol: UDP
            - containerPort: 875
              name: rquotad
              protocol: TCP
            - containerPort: 875
              name: rquotad-udp
              protocol: UDP
            - containerPort: 111
              name: rpcbind
              protocol: TCP
            - containerPort: 111
              name: rpcbind-udp
              protocol: UDP
            - containerPort: 662
              name: statd
              protocol: TCP
            - containerPort: 662
              name: statd-udp
              protocol: UDP
          resources:
            requests:
              cpu: 250m
              memory: 1Gi
          securityContext:
            capabilities:
              add:
                - DAC_READ_SEARCH
                - SYS_RESOURCE
          volumeMounts:
            - mountPath: /export
              name: data
      enableServiceLinks: false
      priorityClassName: high-priority
      serviceAccountName: openstudio-server-nfs-server-provisioner
      terminationGracePeriodSeconds: 100
      volumes:
        - name: data
          persistentVolumeClaim:
            claimName: nfs-pvc-data
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/prune: disabled
    openstudio-server/package-version: 0.3.0
    single-owner/replicas: "1"
  labels:
    app.kubernetes.io/component: database
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: db
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: db
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
      labels:
        app: db
        release: openstudio-server
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: karpenter.sh/capacity-type
                    operator: NotIn
                    values:
                      - spot
                  - key: eks.amazonaws.com/capacityType
                    operator: NotIn
                    values:
                      - SPOT
      automountServiceAccountToken: false
      containers:
        - args:
            - mongod
            - "--wiredTigerCacheSizeGB=1.5"
            - "--setParameter=internalQueryMaxBlockingSortMemoryUsageBytes=209715200"
            - "--setParameter=internalQueryMaxAddToSetBytes=209715200"
            - "--networkMessageCompressors=disabled"
          command:
            - bash
            - "-c"
            - ulimit -Sn hard; exec docker-entrypoint.sh "$@"
            - start-mongo
          env:
            - name: MONGO_INITDB_ROOT_USERNAME
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_INITDB_ROOT_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
          image: mongo:6.0.28
          imagePullPolicy: IfNotPresent
          name: mongo-db
          ports:
            - containerPort: 27017
              name: db
          readinessProbe:
            failureThreshold: 24
            periodSeconds: 5
            tcpSocket:
              port: 27017
            timeoutSeconds: 5
          resources:
            requests:
              cpu: "1"
              memory: 4Gi
          volumeMounts:
            - mountPath: /data/db
              name: db
      enableServiceLinks: false
      priorityClassName: high-priority
      volumes:
        - name: db
          persistentVolumeClaim:
            claimName: db
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/prune: disabled
    openstudio-server/package-version: 0.3.0
    single-owner/replicas: "1"
  labels:
    app.kubernetes.io/component: queue
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: redis
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: redis
      release: openstudio-server
  strategy:
    type: Recreate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
      labels:
        app: redis
        release: openstudio-server
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: karpenter.sh/capacity-type
                    operator: NotIn
                    values:
                      - spot
                  - key: eks.amazonaws.com/capacityType
                    operator: NotIn
                    values:
                      - SPOT
      automountServiceAccountToken: false
      containers:
        - args:
            - redis-server
            - "--appendonly"
            - "yes"
            - "--requirepass"
            - $(REDIS_PASSWORD)
            - "--maxclients"
            - "150000"
          env:
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
          image: redis:6.2.24
          imagePullPolicy: IfNotPresent
          name: redis
          ports:
            - containerPort: 6379
              name: redis
          readinessProbe:
            exec:
              command:
                - /bin/sh
                - "-c"
                - |
                  REDISCLI_AUTH=$REDIS_PASSWORD redis-cli ping | grep -q PONG
            failureThreshold: 24
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            requests:
              cpu: 250m
              memory: 1Gi
          volumeMounts:
            - mountPath: /data
              name: redis
      enableServiceLinks: false
      priorityClassName: high-priority
      volumes:
        - name: redis
          persistentVolumeClaim:
            claimName: redis
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    openstudio-server/package-version: 0.3.0
    single-owner/replicas: "1"
  labels:
    app.kubernetes.io/component: rserve
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: rserve
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: rserve
      release: openstudio-server
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
        openstudio-server/additions-digest: dce3d7388f97aaef
      labels:
        app: rserve
        release: openstudio-server
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: karpenter.sh/capacity-type
                    operator: NotIn
                    values:
                      - spot
                  - key: eks.amazonaws.com/capacityType
                    operator: NotIn
                    values:
                      - SPOT
      automountServiceAccountToken: false
      containers:
        - env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: OS_SERVER_NUMBER_OF_WORKERS
              value: "30"
            - name: RUBYOPT
              value: "-r/opt/additions.rb"
          image: nrel/openstudio-rserve:3.11.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    sleep 10
                    while grep -Eqs ':18A7 [0-9A-F:]+ 01 ' /proc/net/tcp /proc/net/tcp6; do sleep 2; done
                    cd /proc || exit
                    for pid in [0-9]*; do
                      case $(cat "$pid/comm") in R | Rscript | Rserve* | tee) kill "$pid" ;; esac
                    done 2>/dev/null
                    exit 0
          name: rserve
          ports:
            - containerPort: 6311
              name: rserve
          readinessProbe:
            exec:
              command:
                - /bin/sh
                - "-c"
                - |
                  grep -Eqs ':18A7 [0:]+ 0A ' /proc/net/tcp /proc/net/tcp6
            failureThreshold: 30
            timeoutSeconds: 10
          resources:
            requests:
              cpu: "1"
              memory: 2Gi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: nfs
            - mountPath: /opt/additions.rb
              name: additions
              readOnly: true
              subPath: additions.rb
      enableServiceLinks: false
      priorityClassName: high-priority
      terminationGracePeriodSeconds: 604800
      volumes:
        - name: nfs
          persistentVolumeClaim:
            claimName: nfs-pvc
        - configMap:
            name: additions
          name: additions
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    openstudio-server/package-version: 0.3.0
    single-owner/replicas: "1"
  labels:
    app.kubernetes.io/component: web-background
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: web-background
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web-background
      release: openstudio-server
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
        openstudio-server/additions-digest: dce3d7388f97aaef
      labels:
        app: web-background
        release: openstudio-server
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: karpenter.sh/capacity-type
                    operator: NotIn
                    values:
                      - spot
                  - key: eks.amazonaws.com/capacityType
                    operator: NotIn
                    values:
                      - SPOT
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/bash
            - "-c"
            - |
              logs=/opt/openstudio/server/log
              tail ---disable-inotify -q -n 0 -F "$logs/docker.log" "$logs/resque.log" 2>/dev/null &
              while sleep 10; do find "$logs" -type f -name '*.log' -size +50M -exec truncate -s 0 {} +; done &
              disown -a
              rm -f /tmp/draining /tmp/steps-in-order
              cd /opt/openstudio/server || exit
              keep_one() {
                until [[ -e /tmp/draining ]]; do
                  wait-for-it -q -t 0 db:27017 && wait-for-it -q -t 0 queue:6379 && [[ ! -e /tmp/draining ]] &&
                    bundle exec rake environment resque:work
                  sleep 2
                done
              }
              if (($# > 0)); then
                {
                  until pgrep -f '^nginx: master' && ! pgrep -f '^resque|rake .*resque:work *$'; do sleep 5; done >/dev/null
                  keep_one
                } &
                exec "$@"
              fi
              keep_one &
              until [[ -e /tmp/steps-in-order || -e /tmp/draining ]]; do sleep 2; done
              for ((started = 1; started < COUNT; started++)); do keep_one & done
              wait
            - keep-resque.sh
          env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: QUEUES
              value: background,analyses
            - name: COUNT
              value: "30"
            - name: OS_SERVER_NUMBER_OF_WORKERS
              value: "30"
          image: nrel/openstudio-server:3.11.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    told=
                    quit() {
                      case "$told " in *" $1:$2 "*) return ;; esac
                      told="$told $1:$2"
                      kill -QUIT "$2"
                    }
                    while :; do
                      touch /tmp/draining
                      for pid in $(pgrep -f '^resque-[0-9]'); do
                        parent=$(ps -o ppid= -p "$pid") || continue
                        case "$(ps -o args= -p $((parent)) 2>/dev/null)" in resque*) ;; *) quit working "$pid" ;; esac
                      done
                      for pid in $(pgrep -f 'rake .*resque:work *$'); do
                        pgrep -P "$pid" >/dev/null || quit loading "$pid"
                      done
                      pkill -f '^[^ ]*bash [^ ]*/wait-for-it '
                      sleep 1
                    done
          name: web-background
          readinessProbe:
            exec:
              command:
                - pgrep
                - "-f"
                - ^resque-[0-9]
            timeoutSeconds: 10
          resources:
            requests:
              cpu: 250m
              memory: 10385Mi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: nfs
            - mountPath: /opt/openstudio/server/config/initializers/zz_additions.rb
              name: additions
              readOnly: true
              subPath: additions.rb
      enableServiceLinks: false
      priorityClassName: high-priority
      terminationGracePeriodSeconds: 604800
      volumes:
        - name: nfs
          persistentVolumeClaim:
            claimName: nfs-pvc
        - configMap:
            name: additions
          name: additions
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    kustomize.toolkit.fluxcd.io/prune: disabled
    openstudio-server/package-version: 0.3.0
    single-owner/replicas: "1"
  labels:
    app.kubernetes.io/component: web
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: web
  namespace: openstudio-server
spec:
  replicas: 1
  selector:
    matchLabels:
      app: web
      release: openstudio-server
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
    type: RollingUpdate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
        openstudio-server/additions-digest: dce3d7388f97aaef
        openstudio-server/files-digest: 99bde80b4c1fd53c
      labels:
        app: web
        release: openstudio-server
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - key: karpenter.sh/capacity-type
                    operator: NotIn
                    values:
                      - spot
                  - key: eks.amazonaws.com/capacityType
                    operator: NotIn
                    values:
                      - SPOT
      automountServiceAccountToken: false
      containers:
        - command:
            - /usr/local/bin/rails-entrypoint
            - /bin/bash
            - "-c"
            - |
              logs=/opt/openstudio/server/log
              tail ---disable-inotify -q -n 0 -F "$logs/docker.log" "$logs/resque.log" 2>/dev/null &
              while sleep 10; do find "$logs" -type f -name '*.log' -size +50M -exec truncate -s 0 {} +; done &
              disown -a
              while :; do
                (cd /opt/openstudio/server && bundle exec ruby /opt/facts.rb)
                sleep 20
              done &
              disown -a
              ulimit -Sn hard
              (
                conf=/opt/nginx/conf/nginx.conf
                unchanged() {
                  echo "nginx keeps the image's limits, as $1"
                  exit
                }
                [[ "$MAX_REQUESTS $MAX_POOL" =~ ^[1-9][0-9]*\ [1-9][0-9]*$ ]] || unchanged 'MAX_REQUESTS or MAX_POOL is not a count'
                requests=$((MAX_REQUESTS + MAX_POOL))
                connections=$((2 * requests + 1024))
                stated=$(sed -En 's/^\s*worker_connections\s+([0-9]+)\s*;.*/\1/p' $conf)
                [[ $stated =~ ^[0-9]+$ ]] || unchanged "$conf does not state worker_connections once"
                ((stated < connections)) || unchanged "it has $stated connections already"
                edits="s/^(\s*worker_connections\s+)[0-9]+/\1$connections/; s/^(\s*worker_processes\s+)auto/\12/"
                edits+="; s/^(\s*listen\s+[0-9.:]+)\s*;/\1 backlog=$connections;/"
                grep -q passenger_socket_backlog $conf || edits+="; s/^\s*passenger_root\s/passenger_socket_backlog $connections;\n&/"
                if ! { sed -E "$edits" $conf >$conf.new && /opt/nginx/sbin/nginx -qt -c $conf.new && mv $conf.new $conf; }; then
                  unchanged "$conf could not be changed"
                fi
                files=$(ulimit -Sn)
                ((files >= 3 * requests)) || echo "the node allows $files open files, which is enough for $((files / 3)) requests at once"
                echo "nginx has $connections connections in each process, for $requests requests at once"
              )
              rm -f /tmp/draining /tmp/steps-in-order
              cd /opt/openstudio/server || exit
              keep_one() {
                until [[ -e /tmp/draining ]]; do
                  wait-for-it -q -t 0 db:27017 && wait-for-it -q -t 0 queue:6379 && [[ ! -e /tmp/draining ]] &&
                    bundle exec rake environment resque:work
                  sleep 2
                done
              }
              if (($# > 0)); then
                {
                  until pgrep -f '^nginx: master' && ! pgrep -f '^resque|rake .*resque:work *$'; do sleep 5; done >/dev/null
                  keep_one
                } &
                exec "$@"
              fi
              keep_one &
              until [[ -e /tmp/steps-in-order || -e /tmp/draining ]]; do sleep 2; done
              for ((started = 1; started < COUNT; started++)); do keep_one & done
              wait
            - keep-resque.sh
            - /usr/local/bin/start-server
          env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: QUEUES
              value: analysis_wrappers
            - name: OS_SERVER_NUMBER_OF_WORKERS
              value: "30"
            - name: MAX_REQUESTS
              value: "15750"
            - name: MAX_POOL
              value: "7"
          image: nrel/openstudio-server:3.11.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    {
                      touch /opt/openstudio/server/public/stopping.txt
                      sleep 60
                      deadline=$(($(date +%s) + 600))
                      while [ "$(date +%s)" -lt "$deadline" ]; do
                        curl -fsm 5 -o /dev/null http://web/stopping.txt || [ $? -eq 28 ] || break
                        if running=$(curl -fsm 60 'http://127.0.0.1/data_points/status.json?status=1&jobs=started'); then
                          case $running in *'"started"'*) ;; *) break ;; esac
                        fi
                        sleep 5
                      done
                      while pgrep -f '^resque' >/dev/null || ! pkill -QUIT -f '^nginx: master'; do sleep 1; done
                    } &
                    told=
                    quit() {
                      case "$told " in *" $1:$2 "*) return ;; esac
                      told="$told $1:$2"
                      kill -QUIT "$2"
                    }
                    while :; do
                      touch /tmp/draining
                      for pid in $(pgrep -f '^resque-[0-9]'); do
                        parent=$(ps -o ppid= -p "$pid") || continue
                        case "$(ps -o args= -p $((parent)) 2>/dev/null)" in resque*) ;; *) quit working "$pid" ;; esac
                      done
                      for pid in $(pgrep -f 'rake .*resque:work *$'); do
                        pgrep -P "$pid" >/dev/null || quit loading "$pid"
                      done
                      pkill -f '^[^ ]*bash [^ ]*/wait-for-it '
                      sleep 1
                    done
          name: web
          ports:
            - containerPort: 80
              name: http
          readinessProbe:
            failureThreshold: 60
            httpGet:
              path: /about
              port: 80
            periodSeconds: 10
            timeoutSeconds: 120
          resources:
            requests:
              cpu: "1"
              memory: 2Gi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: nfs
            - mountPath: /opt/openstudio/server/config/initializers/zz_additions.rb
              name: additions
              readOnly: true
              subPath: additions.rb
            - mountPath: /opt/facts.rb
              name: config-files
              readOnly: true
              subPath: facts.rb-e641b4ea
      enableServiceLinks: false
      priorityClassName: high-priority
      terminationGracePeriodSeconds: 29400
      volumes:
        - name: nfs
          persistentVolumeClaim:
            claimName: nfs-pvc
        - configMap:
            name: additions
          name: additions
        - configMap:
            name: web-files
          name: config-files
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    openstudio-server/package-version: 0.3.0
    single-owner/replicas: autoscaler
  labels:
    app.kubernetes.io/component: worker
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: worker
  namespace: openstudio-server
spec:
  progressDeadlineSeconds: 30000
  selector:
    matchLabels:
      app: worker
      release: openstudio-server
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
        openstudio-server/additions-digest: dce3d7388f97aaef
      labels:
        app: worker
        openstudio-server/fleet: member
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/bash
            - "-c"
            - |
              logs=/opt/openstudio/server/log
              tail ---disable-inotify -q -n 0 -F "$logs/docker.log" "$logs/resque.log" 2>/dev/null &
              while sleep 10; do find "$logs" -type f -name '*.log' -size +50M -exec truncate -s 0 {} +; done &
              disown -a
              if grep -qF 'empty-dir/osdata-worker /mnt/openstudio ' /proc/self/mountinfo &&
                ! grep -qF ' /mnt/openstudio/analysis_' /proc/self/mountinfo; then
                rm -rf /mnt/openstudio/analysis_*
              else
                rm -f /mnt/openstudio/analysis_*/analysis_zip.lock
              fi
              exec "$@"
            - start-worker.sh
            - /usr/local/bin/start-workers
          env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: QUEUES
              value: requeued,simulations
            - name: COUNT
              value: "1"
          image: nrel/openstudio-server:3.11.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    told=
                    quit() {
                      case "$told " in *" $1:$2 "*) return ;; esac
                      told="$told $1:$2"
                      kill -QUIT "$2"
                    }
                    while :; do
                      touch /tmp/draining
                      for pid in $(pgrep -f '^resque-[0-9]'); do
                        parent=$(ps -o ppid= -p "$pid") || continue
                        case "$(ps -o args= -p $((parent)) 2>/dev/null)" in resque*) ;; *) quit working "$pid" ;; esac
                      done
                      for pid in $(pgrep -f 'rake .*resque:work *$'); do
                        pgrep -P "$pid" >/dev/null || quit loading "$pid"
                      done
                      pkill -f '^[^ ]*bash [^ ]*/wait-for-it '
                      sleep 1
                    done
          name: worker
          resources:
            requests:
              cpu: 700m
              memory: 900Mi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: osdata-worker
            - mountPath: /opt/openstudio/server/config/initializers/zz_additions.rb
              name: additions
              readOnly: true
              subPath: additions.rb
      enableServiceLinks: false
      nodeSelector:
        karpenter.sh/capacity-type: on-demand
      priorityClassName: low-priority
      terminationGracePeriodSeconds: 29400
      volumes:
        - emptyDir: {}
          name: osdata-worker
        - configMap:
            name: additions
          name: additions
---
apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    openstudio-server/package-version: 0.3.0
    single-owner/replicas: autoscaler
  labels:
    app.kubernetes.io/component: worker
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: worker-spot
  namespace: openstudio-server
spec:
  progressDeadlineSeconds: 30000
  selector:
    matchLabels:
      app: worker-spot
      release: openstudio-server
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      annotations:
        cluster-autoscaler.kubernetes.io/safe-to-evict: "false"
        karpenter.sh/do-not-disrupt: "true"
        openstudio-server/additions-digest: dce3d7388f97aaef
      labels:
        app: worker-spot
        openstudio-server/fleet: member
        release: openstudio-server
    spec:
      automountServiceAccountToken: false
      containers:
        - command:
            - /bin/bash
            - "-c"
            - |
              logs=/opt/openstudio/server/log
              tail ---disable-inotify -q -n 0 -F "$logs/docker.log" "$logs/resque.log" 2>/dev/null &
              while sleep 10; do find "$logs" -type f -name '*.log' -size +50M -exec truncate -s 0 {} +; done &
              disown -a
              if grep -qF 'empty-dir/osdata-worker /mnt/openstudio ' /proc/self/mountinfo &&
                ! grep -qF ' /mnt/openstudio/analysis_' /proc/self/mountinfo; then
                rm -rf /mnt/openstudio/analysis_*
              else
                rm -f /mnt/openstudio/analysis_*/analysis_zip.lock
              fi
              exec "$@"
            - start-worker.sh
            - /usr/local/bin/start-workers
          env:
            - name: SECRET_KEY_BASE
              valueFrom:
                secretKeyRef:
                  key: secret-key-base
                  name: openstudio-server-credentials
            - name: MONGO_USER
              valueFrom:
                secretKeyRef:
                  key: mongo-username
                  name: openstudio-server-credentials
            - name: MONGO_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: mongo-password
                  name: openstudio-server-credentials
            - name: REDIS_PASSWORD
              valueFrom:
                secretKeyRef:
                  key: redis-password
                  name: openstudio-server-credentials
            - name: REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@queue:6379
            - name: QUEUES
              value: requeued,simulations
            - name: COUNT
              value: "1"
          image: nrel/openstudio-server:3.11.0
          imagePullPolicy: IfNotPresent
          lifecycle:
            preStop:
              exec:
                command:
                  - /bin/sh
                  - "-c"
                  - |
                    told=
                    quit() {
                      case "$told " in *" $1:$2 "*) return ;; esac
                      told="$told $1:$2"
                      kill -QUIT "$2"
                    }
                    while :; do
                      touch /tmp/draining
                      for pid in $(pgrep -f '^resque-[0-9]'); do
                        parent=$(ps -o ppid= -p "$pid") || continue
                        case "$(ps -o args= -p $((parent)) 2>/dev/null)" in resque*) ;; *) quit working "$pid" ;; esac
                      done
                      for pid in $(pgrep -f 'rake .*resque:work *$'); do
                        pgrep -P "$pid" >/dev/null || quit loading "$pid"
                      done
                      pkill -f '^[^ ]*bash [^ ]*/wait-for-it '
                      sleep 1
                    done
          name: worker
          resources:
            requests:
              cpu: 700m
              memory: 900Mi
          volumeMounts:
            - mountPath: /mnt/openstudio
              name: osdata-worker
            - mountPath: /opt/openstudio/server/config/initializers/zz_additions.rb
              name: additions
              readOnly: true
              subPath: additions.rb
      enableServiceLinks: false
      nodeSelector:
        karpenter.sh/capacity-type: spot
      priorityClassName: low-priority
      terminationGracePeriodSeconds: 29400
      volumes:
        - emptyDir: {}
          name: osdata-worker
        - configMap:
            name: additions
          name: additions
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    argocd.argoproj.io/ignore-healthcheck: "true"
    openstudio-server/package-version: 0.3.0
  labels:
    app.kubernetes.io/component: recovery
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: recovery
  namespace: openstudio-server
spec:
  concurrencyPolicy: Allow
  failedJobsHistoryLimit: 1
  jobTemplate:
    metadata:
      labels:
        app: recovery
        release: openstudio-server
    spec:
      activeDeadlineSeconds: 600
      backoffLimit: 0
      template:
        metadata:
          annotations:
            openstudio-server/files-digest: 96f7916cedd9e228
          labels:
            app: recovery
            release: openstudio-server
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                  - matchExpressions:
                      - key: karpenter.sh/capacity-type
                        operator: NotIn
                        values:
                          - spot
                      - key: eks.amazonaws.com/capacityType
                        operator: NotIn
                        values:
                          - SPOT
          automountServiceAccountToken: true
          containers:
            - command:
                - ruby
                - /opt/recovery/main.rb
              env:
                - name: WEB_URL
                  value: http://web:80
                - name: QUEUE_URL
                  value: redis://queue:6379
                - name: REDIS_PASSWORD
                  valueFrom:
                    secretKeyRef:
                      key: redis-password
                      name: openstudio-server-credentials
                - name: WORKER_APPS
                  value: worker,worker-spot
                - name: WORKER_QUEUES
                  value: requeued,simulations
                - name: SIMULATIONS_QUEUE
                  value: simulations
                - name: ANALYSES_QUEUE
                  value: analyses
                - name: WRAPPERS_QUEUE
                  value: analysis_wrappers
                - name: ADDITIONS_ANNOTATION
                  value: openstudio-server/additions-digest
                - name: UNFINISHED_STATES
                  value: queued,started
                - name: SIMULATE_JOB
                  value: ResqueJobs::RunSimulateDataPoint
                - name: RUN_JOB
                  value: ResqueJobs::RunAnalysis
                - name: STEPS_ROUTE
                  value: /additions/steps.json
                - name: QUEUING_FLAG
                  value: analysis:%s:queuing
                - name: FACTS_ROUTE
                  value: /facts/facts.json
                - name: FACTS_STALE_SECONDS
                  value: "180"
                - name: SILENCE_SECONDS
                  value: "180"
                - name: PAUSE_SECONDS
                  value: "30"
              image: nrel/openstudio-server:3.11.0
              imagePullPolicy: IfNotPresent
              name: recovery
              resources:
                requests:
                  cpu: 50m
                  memory: 64Mi
              securityContext:
                allowPrivilegeEscalation: false
                capabilities:
                  drop:
                    - ALL
                readOnlyRootFilesystem: true
              volumeMounts:
                - mountPath: /opt/recovery/backlog.rb
                  name: config-files
                  readOnly: true
                  subPath: backlog.rb-4733acfb
                - mountPath: /opt/recovery/cluster.rb
                  name: config-files
                  readOnly: true
                  subPath: cluster.rb-1c4aed4e
                - mountPath: /opt/recovery/deletion_costs.rb
                  name: config-files
                  readOnly: true
                  subPath: deletion_costs.rb-9ec1f6cd
                - mountPath: /opt/recovery/doubts.rb
                  name: config-files
                  readOnly: true
                  subPath: doubts.rb-083477dc
                - mountPath: /opt/recovery/json_client.rb
                  name: config-files
                  readOnly: true
                  subPath: json_client.rb-436bd365
                - mountPath: /opt/recovery/look.rb
                  name: config-files
                  readOnly: true
                  subPath: look.rb-a7cb8a1b
                - mountPath: /opt/recovery/lost_steps.rb
                  name: config-files
                  readOnly: true
                  subPath: lost_steps.rb-d10d9592
                - mountPath: /opt/recovery/main.rb
                  name: config-files
                  readOnly: true
                  subPath: main.rb-e16c145c
                - mountPath: /opt/recovery/notes.rb
                  name: config-files
                  readOnly: true
                  subPath: notes.rb-15369506
                - mountPath: /opt/recovery/queuing_flags.rb
                  name: config-files
                  readOnly: true
                  subPath: queuing_flags.rb-f616e37d
                - mountPath: /opt/recovery/recovery.rb
                  name: config-files
                  readOnly: true
                  subPath: recovery.rb-986331ba
                - mountPath: /opt/recovery/redis_connection.rb
                  name: config-files
                  readOnly: true
                  subPath: redis_connection.rb-c53e9c12
                - mountPath: /opt/recovery/report.rb
                  name: config-files
                  readOnly: true
                  subPath: report.rb-2d8d1cbd
                - mountPath: /opt/recovery/reruns.rb
                  name: config-files
                  readOnly: true
                  subPath: reruns.rb-c320fb5e
                - mountPath: /opt/recovery/resque_keys.rb
                  name: config-files
                  readOnly: true
                  subPath: resque_keys.rb-5e0db3d5
                - mountPath: /opt/recovery/web.rb
                  name: config-files
                  readOnly: true
                  subPath: web.rb-c149831b
                - mountPath: /opt/recovery/worker_pod.rb
                  name: config-files
                  readOnly: true
                  subPath: worker_pod.rb-0913a2af
          enableServiceLinks: false
          priorityClassName: low-priority
          restartPolicy: Never
          securityContext:
            runAsGroup: 65534
            runAsNonRoot: true
            runAsUser: 65534
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: recovery
          volumes:
            - configMap:
                name: recovery-files
              name: config-files
      ttlSecondsAfterFinished: 3600
  schedule: "*/2 * * * *"
  startingDeadlineSeconds: 120
  successfulJobsHistoryLimit: 2
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  labels:
    app.kubernetes.io/component: worker
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: worker-outstanding-work
  namespace: openstudio-server
spec:
  secretTargetRef:
    - key: mongo-url
      name: openstudio-server-credentials
      parameter: connectionString
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
metadata:
  labels:
    app.kubernetes.io/component: worker
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: worker-spot-outstanding
  namespace: openstudio-server
spec:
  secretTargetRef:
    - key: mongo-url
      name: openstudio-server-credentials
      parameter: connectionString
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  annotations:
    scaledobject.keda.sh/transfer-hpa-ownership: "true"
  labels:
    app.kubernetes.io/component: worker
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: worker
  namespace: openstudio-server
spec:
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          policies:
            - periodSeconds: 60
              type: Percent
              value: 25
            - periodSeconds: 60
              type: Pods
              value: 100
          selectPolicy: Min
          stabilizationWindowSeconds: 300
        scaleUp:
          policies:
            - periodSeconds: 30
              type: Percent
              value: 100
            - periodSeconds: 30
              type: Pods
              value: 20
          selectPolicy: Max
          stabilizationWindowSeconds: 0
      name: worker-hpa
  maxReplicaCount: 20
  minReplicaCount: 2
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: worker
  triggers:
    - authenticationRef:
        name: worker-outstanding-work
      metadata:
        activationQueryValue: "0"
        collection: data_points
        dbName: os_docker
        query: "{\"$or\":[{\"status\":\"started\"},{\"status\":\"queued\",\"job_id\":{\"$ne\":null}}]}"
        queryValue: "1"
      metricType: AverageValue
      name: outstanding-work
      type: mongodb
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  annotations:
    scaledobject.keda.sh/transfer-hpa-ownership: "true"
  labels:
    app.kubernetes.io/component: worker
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
    app.kubernetes.io/version: 3.11.0
    release: openstudio-server
  name: worker-spot
  namespace: openstudio-server
spec:
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        scaleDown:
          policies:
            - periodSeconds: 60
              type: Percent
              value: 25
            - periodSeconds: 60
              type: Pods
              value: 100
          selectPolicy: Min
          stabilizationWindowSeconds: 300
        scaleUp:
          policies:
            - periodSeconds: 30
              type: Percent
              value: 100
            - periodSeconds: 30
              type: Pods
              value: 20
          selectPolicy: Max
          stabilizationWindowSeconds: 0
      name: worker-spot-hpa
    scalingModifiers:
      formula: "float(outstanding > 20 ? outstanding - 20 : 0)"
      target: "1"
  cooldownPeriod: 3600
  fallback:
    behavior: currentReplicasIfHigher
    failureThreshold: 3
    replicas: 1
  initialCooldownPeriod: 3600
  maxReplicaCount: 500
  minReplicaCount: 0
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: worker-spot
  triggers:
    - authenticationRef:
        name: worker-spot-outstanding
      metadata:
        activationQueryValue: "0"
        collection: data_points
        dbName: os_docker
        query: "{\"$or\":[{\"status\":\"started\"},{\"status\":\"queued\",\"job_id\":{\"$ne\":null}}]}"
        queryValue: "1"
      metricType: AverageValue
      name: outstanding
      type: mongodb
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
  name: openstudio-server-reset-guard
spec:
  failurePolicy: Fail
  matchConstraints:
    matchPolicy: Equivalent
    namespaceSelector:
      matchExpressions:
        - key: single-owner/guard
          operator: NotIn
          values:
            - "off"
      matchLabels:
        kubernetes.io/metadata.name: openstudio-server
    objectSelector: {}
    resourceRules:
      - apiGroups:
          - apps
        apiVersions:
          - v1
        operations:
          - UPDATE
        resources:
          - deployments
        scope: Namespaced
  validations:
    - expression: variables.before <= 1 || variables.after != 1 || variables.ownerBefore == 'autoscaler' || variables.ownerAfter != 'autoscaler'
      messageExpression: "'the replica count of ' + request.name + ' would fall from ' + string(variables.before) + ' to 1 as it passes to an autoscaler. Run openstudio-k8s adopt on these manifests, which hands the count over as it is, and apply again. In an emergency: kubectl label namespace openstudio-server single-owner/guard=off'"
      reason: Forbidden
  variables:
    - expression: "has(oldObject.spec) && has(oldObject.spec.replicas) ? oldObject.spec.replicas : 0"
      name: before
    - expression: "has(object.spec) && has(object.spec.replicas) ? object.spec.replicas : 0"
      name: after
    - expression: "has(oldObject.metadata.annotations) && 'single-owner/replicas' in oldObject.metadata.annotations ? oldObject.metadata.annotations['single-owner/replicas'] : ''"
      name: ownerBefore
    - expression: "has(object.metadata.annotations) && 'single-owner/replicas' in object.metadata.annotations ? object.metadata.annotations['single-owner/replicas'] : ''"
      name: ownerAfter
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  labels:
    app.kubernetes.io/name: openstudio-server
    app.kubernetes.io/part-of: openstudio-server
  name: openstudio-server-reset-guard
spec:
  policyName: openstudio-server-reset-guard
  validationActions:
    - Deny
