// Lets the command line's getenv() see the real environment under Node.
/* global ENV, Module */

Module['preRun'] = () => Object.assign(ENV, process.env);
