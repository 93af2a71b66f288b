extends: [recommended-strict]
rules:
  # The service has no accounts, and runs wherever its operator puts it.
  security-defined: off
  no-server-example.com: off
  # /healthz and its like take no input that could be wrong.
  operation-4xx-response: off
