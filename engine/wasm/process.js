// Connects the command line to the process that it runs in, under Node.
/* global _raise, ENV, Module */

Module['preRun'] = () => Object.assign(ENV, process.env);

Module['onRuntimeInitialized'] = () => {
  const { SIGINT, SIGTERM } = process.getBuiltinModule('os').constants.signals;
  const raise = (signal) => {
    try {
      _raise(signal);
    } catch {
      // With no handler in C, the runtime exits by throwing.
      process.exit(128 + signal);
    }
  };
  // A second interrupt finds no listener, and ends the process.
  process.once('SIGINT', () => raise(SIGINT));
  process.on('SIGTERM', () => raise(SIGTERM));
};
