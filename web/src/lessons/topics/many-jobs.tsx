import { Term } from '../../views/glossary';
import { duration, Experiment, useKnob } from '../frame/Experiment';
import type { FigureProps, Lesson } from '../lesson';
import { phases } from './jobs';

const WORK_MILLISECONDS = 120;
const TIME_SHARING = { use: 'ws', title: 'Time-sharing' };
const FCFS = { use: 'fcfs' };
const EQUI = { use: 'ws-equi', title: 'EQUI' };

const scenario = (width: number, schedulers: object[]) => ({
  machine: { cores: 8, costs: { base: 'ideal', context_switch: '5us' } },
  jobs: [{ name: 'job', ...phases([[width, WORK_MILLISECONDS / width]]), copies: 4 }],
  schedulers,
});

function Reveal() {
  return (
    <Experiment
      scenario={scenario(2, [TIME_SHARING, FCFS, EQUI])}
      views={['timeline']}
      finding={([ws, fcfs, equi]) => (
        <>
          The last job ends after {duration(ws.makespan_s)} with time-sharing,{' '}
          {duration(fcfs.makespan_s)} under FCFS and <b>{duration(equi.makespan_s)}</b> under EQUI.
        </>
      )}
    />
  );
}

function Challenge({ onGoal }: FigureProps) {
  const [width, knob] = useKnob('Parallelism of each job', [1, 2, 3, 4, 6, 8], 2);
  return (
    <Experiment
      scenario={scenario(width, [FCFS, EQUI])}
      views={['timeline']}
      controls={[]}
      onGoal={onGoal}
      reached={([fcfs, equi]) => fcfs.mean_response_s < equi.mean_response_s}
      finding={([fcfs, equi]) => (
        <>
          The mean response time is <b>{duration(fcfs.mean_response_s)}</b> under FCFS and{' '}
          <b>{duration(equi.mean_response_s)}</b> under EQUI.
        </>
      )}
    >
      {knob}
    </Experiment>
  );
}

export default {
  aims: ['tell time-sharing from space-sharing', 'say when FCFS wins, and when EQUI does'],
  introduction: (
    <>
      <p>
        So far one job has had the machine to itself. When several arrive at once, there are three
        simple things to do.
      </p>
      <ul>
        <li>
          <b>
            <Term id="time-sharing">Time-sharing</Term>.
          </b>{' '}
          Each job starts a worker for every core, as if it were alone, and the operating system
          makes them take turns.
        </li>
        <li>
          <b>
            <Term id="fcfs">FCFS</Term>.
          </b>{' '}
          First come, first served: one job has every core, and the others queue.
        </li>
        <li>
          <b>
            <Term id="equi">EQUI</Term>.
          </b>{' '}
          Each job gets an equal share of the cores to itself. This is{' '}
          <Term id="space-sharing">space-sharing</Term>.
        </li>
      </ul>
    </>
  ),
  prediction: {
    question:
      'Four jobs arrive together on eight cores. Each has a parallelism of 2. Which way gets them all done first?',
    choices: ['Time-sharing', 'FCFS', 'EQUI', 'It is a tie: the work is the same'],
    right: 2,
  },
  reveal: Reveal,
  explanation: (
    <>
      <p>
        FCFS hands eight cores to a job that can use two. Time-sharing wastes as much: most of each
        job’s workers are thieves with nothing to steal, and here they use up their whole turn
        trying. (A runtime whose thieves give up their turn loses much less.) EQUI keeps every core
        at work.
      </p>
      <p>
        The time when the last job ends is the <Term id="makespan" />. A job’s owner cares more
        about its <Term id="response-time" />: how long it took from arrival to finish.
      </p>
    </>
  ),
  goal: 'Change the jobs, keeping their work the same, until FCFS has the lower mean response time.',
  challenge: Challenge,
  takeaway:
    'If a job can use the whole machine, finishing it and sending it home beats making everyone slow together. The best split depends on the jobs’ parallelism, and none of these three looks at that.',
} satisfies Lesson;
