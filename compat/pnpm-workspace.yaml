# This file makes compat/ a pnpm project of its own, apart from the plugin's.

# The cordis family as it stood when 0.1.0-rc.8 came out: that release cannot boot on later ones.
overrides:
  "@deepseek-ai/cordis": 4.0.1
  "@deepseek-ai/cordis-plugin-group": 1.0.1
  "@deepseek-ai/cordis-plugin-hmr": 1.0.16
  "@deepseek-ai/cordis-plugin-include": 1.0.6
  "@deepseek-ai/cordis-plugin-loader": 1.0.2
  "@deepseek-ai/cordis-plugin-timer": 1.1.3
  "@deepseek-ai/schemastery": 3.18.1
# These come with their binaries.
allowBuilds:
  "@deepseek-ai/dsh-subprocess-local": false
  "@google/genai": false
  koffi: false
  node-pty: false
  protobufjs: false
