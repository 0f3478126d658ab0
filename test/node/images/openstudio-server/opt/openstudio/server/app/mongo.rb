require 'openssl'
require 'socket'
require_relative 'app'
require_relative 'bson'

# A client for the real MongoDB at db:27017. Debian's Ruby driver is too old to speak to it.
module Mongo
  class Error < StandardError; end

  SERVER_SELECTION_SECONDS = 30
  OP_MSG = 2013
  SHUTTING_DOWN = [91, 11_600].freeze
  LOCK = Mutex.new

  module_function

  # Waits for an absent server as long as the real driver does.
  def command(database, body)
    deadline ||= Time.now + (SERVER_SELECTION_SECONDS * App::TIME_SCALE)
    LOCK.synchronize { exchange(connection, database, body) }
  rescue SystemCallError, IOError, SocketError => e
    @socket = nil
    raise Error, "no server available: #{e.message}" if Time.now > deadline

    sleep 0.5
    retry
  end

  def connection
    return @socket if @socket && @owner == Process.pid

    @owner = Process.pid
    @socket = nil
    @socket = Socket.tcp('db', 27_017, connect_timeout: 2).tap { |socket| log_in(socket) }
  end

  def exchange(socket, database, body)
    document = Bson.encode(body.merge('$db' => database))
    socket.write([document.bytesize + 21, 0, 0, OP_MSG, 0, 0, document].pack('l<5Ca*'))
    length = socket.read(4)&.unpack1('l<') or raise EOFError
    reply = Bson.decode(StringIO.new(socket.read(length - 4).byteslice(17..)))
    raise IOError, reply['errmsg'] if SHUTTING_DOWN.include?(reply['code'])
    raise Error, reply['errmsg'] || reply['writeErrors'].to_s if reply['ok'] != 1 || reply['writeErrors']

    reply
  end

  # SCRAM-SHA-256, RFC 7677.
  def log_in(socket)
    greeting = "n=#{ENV.fetch('MONGO_USER')},r=#{SecureRandom.hex}"
    start = { saslStart: 1, mechanism: 'SCRAM-SHA-256', options: { skipEmptyExchange: true } }
    challenge = exchange(socket, 'admin', start.merge(payload: Bson::Binary.new("n,,#{greeting}")))
    nonce, salt, iterations = challenge['payload'].split(',').map { |field| field[2..] }
    answer = "c=biws,r=#{nonce}"
    proof = proof_of("#{greeting},#{challenge['payload']},#{answer}", salt.unpack1('m'), Integer(iterations))
    payload = Bson::Binary.new("#{answer},p=#{proof}")
    exchange(socket, 'admin', { saslContinue: 1, conversationId: challenge['conversationId'], payload: payload })
  end

  def proof_of(conversation, salt, iterations)
    password = ENV.fetch('MONGO_PASSWORD')
    salted = OpenSSL::KDF.pbkdf2_hmac(password, salt: salt, iterations: iterations, length: 32, hash: 'SHA256')
    key = OpenSSL::HMAC.digest('SHA256', salted, 'Client Key')
    signature = OpenSSL::HMAC.digest('SHA256', OpenSSL::Digest.digest('SHA256', key), conversation)
    [key.bytes.zip(signature.bytes).map { |a, b| a ^ b }.pack('C*')].pack('m0')
  end

  Collection = Struct.new(:database, :name) do
    def where(filter, only: [])
      cursor = run(find: name, filter: filter, projection: only.to_h { |field| [field, 1] })['cursor']
      documents = cursor['firstBatch']
      until cursor['id'].zero?
        cursor = run(getMore: Bson::Long.new(cursor['id']), collection: name)['cursor']
        documents.concat(cursor['nextBatch'])
      end
      documents
    end

    def find(id)
      where({ _id: id }).first
    end

    def count(filter = {})
      run(count: name, query: filter)['n']
    end

    def insert(fields)
      id = SecureRandom.uuid
      document = { '_id' => id, 'uuid' => id, 'created_at' => Time.now, 'updated_at' => Time.now }.merge(fields)
      run(insert: name, documents: [document])
      document
    end

    def set(id, fields)
      change(id, '$set' => fields.merge(updated_at: Time.now))
    end

    def change(id, operators)
      run(update: name, updates: [{ q: { _id: id }, u: operators }])
    end

    def index(keys)
      run(createIndexes: name, indexes: [{ key: keys, name: keys.to_a.join('_') }])
    end

    def run(body)
      Mongo.command(database, body)
    end
  end
end
