inherit_from: ../../../.rubocop.yml

# A stand-in follows the steps of the real program, in their order.
Metrics:
  Enabled: false
Style/FrozenStringLiteralComment:
  Enabled: false
