# shellcheck shell=sh
# Ends a launcher that cannot start memls. It blocks no tool call and no commit, and leaves a merge to git.
case "${1:-} ${2:-}" in
  'hook '*) exit 0 ;;
  'check --staged') [ -z "${GIT_INDEX_FILE:-}" ] || exit 0 ;;
  'merge '[!-]*) exec git merge-file -L ours -L base -L theirs "$3" "$2" "$4" ;;
esac
exit 2
