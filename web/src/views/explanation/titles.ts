import type { SchedulerDescription } from '../../trace';

const ALLOCATORS = new Map([
  ['deq', 'DEQ'],
  ['equi', 'EQUI'],
  ['fcfs', 'FCFS'],
  ['drep', 'DREP'],
  ['fair-share', 'Fair share'],
  ['elastic', 'Elastic'],
]);

/** Empty if the scheduler has no allocator. */
export function allocatorTitle({ allocator }: SchedulerDescription): string {
  return typeof allocator === 'string' ? (ALLOCATORS.get(allocator) ?? allocator) : '';
}
