# DSH 0.1.0-rc.8 crashes on the newer cordis that its caret ranges admit.
overrides:
  "@deepseek-ai/cordis": 4.0.1
  "@deepseek-ai/schemastery": 3.18.4
# Native parts ship prebuilt.
allowBuilds:
  koffi: false
