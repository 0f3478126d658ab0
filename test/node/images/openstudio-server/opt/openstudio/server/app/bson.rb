require 'stringio'

# The part of BSON that the stand-in's documents and MongoDB's replies use.
module Bson
  Binary = Struct.new(:bytes)
  Long = Struct.new(:number)

  module_function

  def encode(document)
    body = document.map do |key, value|
      type, bytes = encode_value(value)
      [type, key.to_s, bytes].pack('CZ*a*')
    end.join
    [body.bytesize + 5, body].pack('l<a*x')
  end

  def encode_value(value)
    case value
    when Float then [1, [value].pack('E')]
    when String, Symbol then [2, [value.to_s.bytesize + 1, value.to_s].pack('l<a*x')]
    when Hash then [3, encode(value)]
    when Array then [4, encode(value.each_with_index.to_h { |item, index| [index, item] })]
    when Binary then [5, [value.bytes.bytesize, value.bytes].pack('l<xa*')]
    when true, false then [8, value ? "\1" : "\0"]
    when Time then [9, [(value.to_f * 1000).to_i].pack('q<')]
    when nil then [10, '']
    when Integer then [16, [value].pack('l<')]
    when Long then [18, [value.number].pack('q<')]
    else raise ArgumentError, "no BSON type for #{value.inspect}"
    end
  end

  def decode(input)
    input.read(4)
    document = {}
    until (type = input.readbyte).zero?
      key = input.gets("\0").chop
      document[key] = decode_value(type, input)
    end
    document
  end

  def decode_value(type, input)
    case type
    when 1 then input.read(8).unpack1('E')
    when 2 then input.read(input.read(4).unpack1('l<')).chop.force_encoding('UTF-8')
    when 3 then decode(input)
    when 4 then decode(input).values
    when 5 then input.read(input.read(5).unpack1('l<'))
    when 7 then input.read(12).unpack1('H*')
    when 8 then input.readbyte == 1
    when 9 then Time.at(input.read(8).unpack1('q<') / 1000r).utc.iso8601(3)
    when 10 then nil
    when 16 then input.read(4).unpack1('l<')
    when 17, 18 then input.read(8).unpack1('q<')
    else raise ArgumentError, "unknown BSON type #{type}"
    end
  end
end
