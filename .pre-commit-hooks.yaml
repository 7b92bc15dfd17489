- id: memls
  name: memls
  description: Checks the memory of coding agents, in a commit only what is staged. Its first run builds memls, with Maven and Java 17.
  entry: packaging/pre-commit.sh
  language: script
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
