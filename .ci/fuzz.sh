#!/usr/bin/env bash
# Fuzzes the readers with Jazzer, after "mvn verify". Usage: fuzz.sh [RUNS [SEED]]
set -euo pipefail
cd "$(dirname "$0")/../server"
mvn --batch-mode --quiet dependency:build-classpath -Dmdep.outputFile=target/test-classpath
rm -rf target/fuzz
mkdir -p target/fuzz/corpus
cp ../example/.ai/*.md ../example/AGENTS.md ../example/.memls.json target/fuzz/corpus
XDG_CACHE_HOME=$PWD/target/fuzz java -cp "target/classes:target/test-classes:$(cat target/test-classpath)" \
  com.code_intelligence.jazzer.Jazzer --target_class=dev.memls.Fuzz --instrumentation_includes='dev.memls.**' \
  --custom_hook_includes='dev.memls.**' --disabled_hooks=com.code_intelligence.jazzer.sanitizers.RegexInjection:com.code_intelligence.jazzer.sanitizers.FilePathTraversal \
  --reproducer_path=target/fuzz -artifact_prefix=target/fuzz/ -dict=src/test/fuzz.dict \
  -runs="${1:-10000}" -seed="${2:-1}" -max_len=600 -timeout=60 -verbosity=0 target/fuzz/corpus 2>&1 | grep -vE '^INFO: |# Uses: '
