package dev.memls.command.hook;

/** Something to tell a model. Another hook may have told part of it meanwhile. */
public interface Message {
  /** What is still news, which is then noted as told. Empty if nothing is. */
  String tell(Listener listener);
}
