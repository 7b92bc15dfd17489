package dev.memls.audit;

/**
 * What makes it likelier that maintainers will have to correct a passage. The weights are log odds,
 * fitted to real corrections; docs/performance.md says to which.
 */
enum Signal {
  UNFOUND_PATH(1.4, "It names a path that is not there"),
  UNFOUND_NAME(0.5, "It names something that the code does not have"),
  PLAN(1.0, "It tells of a plan or a state of work, which may have moved on"),
  COUNT(1.2, "It gives a count"),
  VERSION(0.2, "It gives a version"),
  NUMBER(0.5, "It gives a number"),
  PARTIAL_LIST(0.9, "Its list leaves out some of what the code has"),
  LIST(0.6, "It starts a list, which may lack something"),
  LONG_LIST(0.8, ""),
  LIST_OF_CODE(0.2, ""),
  RUN(0.2, "It enumerates things, and may lack one"),
  BESIDE_STALE(0.3, "Its list has a stale item"),
  CHANGED_CODE(0.9, "Its code has changed since this file last did"),
  PATH(-0.5, ""),
  COMMAND(0.6, ""),
  CODE(-0.2, ""),
  ORDER(-0.3, ""),
  DESCRIBING_SECTION(0.3, ""),
  ADVISING_SECTION(-0.3, ""),
  SAMPLE(0.6, "");

  final double weight;

  /** Empty for what is no reason to tell a reader. */
  final String reason;

  Signal(double weight, String reason) {
    this.weight = weight;
    this.reason = reason;
  }
}
