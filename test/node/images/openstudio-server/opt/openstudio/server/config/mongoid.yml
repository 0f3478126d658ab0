docker:
  clients:
    default:
      database: os_docker
      hosts:
        - db:27017
      options:
        user: <%= ENV['MONGO_USER'] %>
        password: <%= ENV['MONGO_PASSWORD'] %>
        auth_source: admin
        server_selection_timeout: <%= 30 * Float(ENV.fetch('STAND_IN_TIME_SCALE', '0.2')) %>
  options:
    raise_not_found_error: false
    log_level: :info
