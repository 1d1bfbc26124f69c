// Machines and jobs that several lessons use.

/** With ideal costs, a steal or a mug takes a microsecond and all else is free. */
export const idealMachine = (cores: number) => ({ cores, costs: 'ideal' });

/** Stretches of so many tasks side by side, each for so many milliseconds. */
export const phases = (stretches: [tasks: number, milliseconds: number][], repeat = 1) => ({
  workload: 'phases',
  phases: stretches.map(([parallelism, length]) => ({ parallelism, duration: `${length}ms` })),
  repeat,
});

/** The experiment of the SAWS paper's Fig. 4. */
export const loopOfTen = (...schedulers: (string | object)[]) => ({
  machine: idealMachine(32),
  quantum: '10ms',
  jobs: [{ workload: 'loop', tasks: 10, work: '200ms' }],
  schedulers,
});

/** Plain work stealing on every core, for a job that is alone. */
export const ALONE = [{ use: 'fcfs', title: 'Work stealing' }];
