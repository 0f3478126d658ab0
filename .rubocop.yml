AllCops:
  # The Ruby of the oldest server image.
  TargetRubyVersion: 2.7
  NewCops: enable
  SuggestExtensions: false
  Exclude:
    - ".tools/**/*"
    - "node_modules/**/*"
