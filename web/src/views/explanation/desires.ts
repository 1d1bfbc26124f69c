// Why a job's desire is what it is. Every number is the engine's; none is worked out here.
import { INPUT_NAMES, type Desire, type Inputs, type SchedulerDescription } from '../../trace';
import { counted, formatNumber, formatPercent } from '../format';
import { listed, say, strong, term, type Phrase } from './phrase';

interface Facts {
  job: string;
  desire: Desire;
  inputs: Required<Inputs>;
  scheduler: SchedulerDescription;
}

const number = (value: unknown) => formatNumber(Number(value), 2);

function change({ desire, inputs }: Facts): Phrase {
  const [before, after] = [number(inputs.desire), number(desire.desire)];
  if (before === after) return say`its ${term('desire')} stays at ${strong(after)}`;
  const verb = desire.desire > inputs.desire ? 'rises' : 'falls';
  return say`its ${term('desire')} ${verb} from ${before} to ${strong(after)}`;
}

/** With as many decimals as it takes not to read "80%, under 80%". */
function percentBeside(share: number, bound: number): string {
  const decimals = [1, 2, 3].find((d) => formatPercent(share, d) !== formatPercent(bound, d));
  return formatPercent(share, decimals ?? (share < bound ? 6 : 0));
}

function aSteal(facts: Facts): Phrase {
  const { job, desire, inputs, scheduler } = facts;
  const delta = Number(scheduler.delta);
  const share = percentBeside(inputs.utilization, delta);
  const busy = formatNumber(inputs.busy, inputs.allotment < 10 ? 2 : 1);
  const kept = `${job} kept ${busy} of its ${counted(inputs.allotment, 'core')} busy`;
  const bound = say`${term('delta', 'δ')} = ${formatPercent(delta, 3)}`;
  if (desire.reason === 'inefficient') {
    const verdict = term('efficient', 'inefficient');
    return say`${kept}: ${share}, under ${bound}. That is ${verdict}, so ${change(facts)}`;
  }
  const supply = term(desire.reason === 'deprived' ? 'deprived' : 'satisfied');
  const verdict = say`${term('efficient')} and ${supply}`;
  return say`${kept}: ${share}, at least ${bound}. It was ${verdict}, so ${change(facts)}`;
}

function saws({ job, desire, inputs, scheduler }: Facts): Phrase {
  const [busy, ready] = [number(inputs.busy), number(inputs.ready)];
  const [beta, total] = [number(scheduler.beta), number(desire.desire)];
  // A reader who checks the rounded figures must not find a wrong equation.
  const shown = (text: string) => Number(text.replaceAll(',', ''));
  const addsUp = number(shown(busy) + shown(beta) * shown(ready)) === total;
  const sum = `${busy} + ${beta} × ${ready} ${addsUp ? '=' : '≈'} ${total}`;
  const how = scheduler.measure === 'sampled' ? 'by its thieves’ estimate' : 'on average';
  const cores = say`${busy} ${term('busy')} ${busy === '1' ? 'core' : 'cores'}`;
  const frames = say`${ready} ${term('ready')} ${ready === '1' ? 'frame' : 'frames'}`;
  return say`${job} had ${cores} and ${frames} ${how}, so its ${term('desire')} is ${strong(sum.replaceAll(' ', '\u00a0'))}`;
}

function frameCount(facts: Facts): Phrase {
  const frames = say`${counted(facts.inputs.frames, 'frame')} ${term('ready')} or running`;
  const rate = `one core for every k = ${number(facts.scheduler.k)}`;
  return say`${facts.job} has ${frames}. At ${rate}, ${change(facts)}`;
}

function stealRate(facts: Facts): Phrase {
  const { job, desire, inputs, scheduler } = facts;
  const attempts = say`${counted(Math.round(inputs.steals), 'attempt')} to ${term('steal')}`;
  const side = desire.reason === 'few-steals' ? 'under' : 'at least';
  const verdict = `${side} ${number(scheduler.threshold)} for each core`;
  const cores = counted(inputs.allotment, 'core');
  return say`${job} made ${attempts} on ${cores}: ${verdict}, so ${change(facts)}`;
}

/** A formula, or a plug-in's rule. */
function otherRule(facts: Facts): Phrase {
  const { job, desire, inputs, scheduler } = facts;
  const formula = typeof scheduler.formula === 'string' ? scheduler.formula : undefined;
  const used = INPUT_NAMES.filter((name) => formula?.match(/\w+/g)?.includes(name));
  const shown = used.length ? used : (['allotment', 'busy', 'ready'] as const);
  const values = shown.map((name) => `${name} = ${number(inputs[name])}`);
  let rule = `the rule “${String(scheduler.desire)}”`;
  if (formula) rule = formula.length > 50 ? 'the formula' : `“${formula}”`;
  if (desire.reason) rule += ` (${desire.reason})`;
  return say`${job} had ${listed(values, Infinity)}. By ${rule}, ${change(facts)}`;
}

const RULES = new Map([
  ['a-steal', aSteal],
  ['saws', saws],
  ['frame-count', frameCount],
  ['steal-rate', stealRate],
]);

export function explainDesire(
  job: string,
  desire: Desire,
  scheduler: SchedulerDescription,
): Phrase {
  if (desire.reason === 'start') {
    return say`${job} starts with a ${term('desire')} of ${strong(number(desire.desire))}.`;
  }
  const zeros = {
    desire: 0,
    allotment: 0,
    busy: 0,
    ready: 0,
    utilization: 0,
    steals: 0,
    frames: 0,
  };
  const rule = RULES.get(String(scheduler.desire)) ?? otherRule;
  const reason = rule({ job, desire, scheduler, inputs: { ...zeros, ...desire.inputs } });
  const isWhole = number(desire.desire) === number(desire.request);
  return say`${reason}${isWhole ? '' : `, and it asks for ${formatNumber(desire.request)}`}.`;
}
