import { formatPercent } from '../../views';
import { Term } from '../../views/glossary';
import { duration, Experiment, useKnob } from '../frame/Experiment';
import type { FigureProps, Lesson } from '../lesson';
import { loopOfTen } from './jobs';

function Reveal() {
  return (
    <Experiment
      scenario={loopOfTen('a-steal')}
      views={['desire', 'explanation']}
      controls={['play', 'quantum', 'scrub']}
      startAt={55e6}
      finding={([run]) => (
        <>
          Its requests are <b>{run.jobs[0].desire?.slice(0, 10).join(', ')}</b>, and so on. The job
          takes {duration(run.makespan_s)}, and its cores work {formatPercent(run.utilization)} of
          the time. Step by quantum to read each decision.
        </>
      )}
    />
  );
}

function Challenge({ onGoal }: FigureProps) {
  const [rho, knob] = useKnob('ρ', [1.1, 1.2, 1.3, 1.4, 1.5, 1.7, 2, 2.5, 3], 2);
  return (
    <Experiment
      scenario={loopOfTen({ use: 'a-steal', rho })}
      views={['desire']}
      controls={[]}
      onGoal={onGoal}
      reached={([run]) => run.makespan_s < 0.3 && run.utilization >= 0.75}
      finding={([run]) => (
        <>
          With ρ = {rho} the job takes <b>{duration(run.makespan_s)}</b>, at a utilization of{' '}
          <b>{formatPercent(run.utilization)}</b>.
        </>
      )}
    >
      {knob}
    </Experiment>
  );
}

export default {
  aims: ['work out A-Steal’s next desire', 'explain why it does not settle'],
  introduction: (
    <>
      <p>
        A scheduler cannot know a job’s parallelism in advance, but it can watch. Cut time into{' '}
        <Term id="quantum">quanta</Term>. At the end of each, every job states a{' '}
        <Term id="desire" /> for cores, and is given an <Term id="allotment" /> that may be smaller.
      </p>
      <p>
        <Term id="a-steal">A-Steal</Term> starts with a desire of 1, and then asks two questions.
        Was the quantum <Term id="efficient" />, with the cores <Term id="busy" /> for at least a
        share <Term id="delta">δ</Term> of it? And was the job <Term id="satisfied" />, with all
        that it asked for?
      </p>
      <ul>
        <li>
          Inefficient: divide the desire by <Term id="rho">ρ</Term>.
        </li>
        <li>Efficient and satisfied: multiply it by ρ.</li>
        <li>
          Efficient but <Term id="deprived" />: keep it.
        </li>
      </ul>
    </>
  ),
  prediction: {
    question:
      'A loop of ten long tasks is alone on 32 cores, with ρ = 2 and δ = 80%. What does its desire do?',
    choices: ['It settles at 10', 'It settles at 16', 'It swings between 8 and 16'],
    right: 2,
  },
  reveal: Reveal,
  explanation: (
    <>
      <p>
        With 8 cores all are busy, so the desire doubles. With 16 only ten can be busy, too small a
        share, so it halves. Every other quantum wastes cores, and the ones between leave tasks
        waiting to be mugged.
      </p>
      <p>
        Look at the rule again: a job that gets what it asks for is never told to stay. Even with
        exactly ten cores it would be efficient and satisfied, and ask for twenty. Busy cores cannot
        tell <i>just enough</i> from <i>far too few</i>.
      </p>
    </>
  ),
  goal: (
    <>
      Tune ρ so that the job takes under 300 ms with a <Term id="utilization" /> of at least 75%.
    </>
  ),
  challenge: Challenge,
  takeaway:
    'A small ρ swings less but climbs slowly, and it still swings. To stop, a rule needs to see something more.',
  practice: ['desire'],
} satisfies Lesson;
