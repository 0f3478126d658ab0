# frozen_string_literal: true

# In web's container: starts nginx before an app that never answers, and counts the requests that reach the app.
require 'socket'

# Open files are not what is tried here.
Process.setrlimit(:NOFILE, Process.getrlimit(:NOFILE).last)
app = UNIXServer.new('/opt/openstudio/server/tmp/app.sock')
# With an argument, the stand-in starts nginx alone.
spawn('/opt/nginx/sbin/nginx', '-q', out: File::NULL, err: File::NULL)

def connect
  TCPSocket.new('127.0.0.1', 80)
rescue Errno::ECONNREFUSED
  sleep 0.1
  retry
end

held = Array.new(Integer(ARGV[0])) do
  client = connect
  client.write("GET /about HTTP/1.0\r\nHost: web\r\n\r\n")
  [client, app.accept] if IO.select([app, client]).first.include?(app)
rescue Errno::ECONNRESET, Errno::EPIPE
  nil
end
puts "held #{held.compact.size}"
