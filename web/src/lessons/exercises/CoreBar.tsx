import { jobColor, jobLetter, onJobColor } from '../../views';

/** A machine's cores, coloured by the job to which each has been dealt. */
export function CoreBar({ cores, allotments }: { cores: number; allotments: number[] }) {
  const owners = allotments.flatMap((count, job) =>
    Array.from({ length: Math.min(count, cores) }, () => job),
  );
  const free = cores - allotments.reduce((sum, count) => sum + count, 0);
  return (
    <div>
      <div className="core-bar" aria-hidden="true">
        {Array.from({ length: cores }, (_, core) => {
          const job = owners[core];
          return job === undefined ? (
            <span key={core} />
          ) : (
            <span
              key={core}
              className="dealt"
              style={{ background: jobColor(job), color: onJobColor(job) }}
            >
              {jobLetter(job)}
            </span>
          );
        })}
      </div>
      <p className="hint">
        {free < 0
          ? `That is ${-free} more than the ${cores} cores.`
          : `Free cores: ${free} of ${cores}`}
      </p>
    </div>
  );
}
