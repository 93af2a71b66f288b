# HAProxy on port 8080, in front of replicas that it finds by DNS.
name: unpark

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Unlike the default driver, this one rotates its files.
  logging: { driver: local }

services:
  unpark:
    <<: *confined
    build: ..
    environment:
      # Long enough for HAProxy to see /readyz fail, and send no more.
      UNPARK_DRAIN_DELAY_MS: "3000"
    stop_grace_period: 30s
    deploy:
      replicas: 2
      resources:
        limits: { cpus: "2", memory: 1G }

  haproxy:
    <<: *confined
    image: haproxy:2.6-alpine
    depends_on:
      unpark: { condition: service_healthy }
    ports: ["8080:8080"]
    volumes: ["./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro"]
    stop_grace_period: 30s
