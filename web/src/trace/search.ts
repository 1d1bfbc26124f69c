/** How many of `length` sorted items come before the first for which `isBefore` is false. */
export function countBefore(length: number, isBefore: (position: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isBefore(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How many of the items, which are in order of event, happened before event `index`. */
export function countHappened(items: readonly { event: number }[], index: number): number {
  return countBefore(items.length, (position) => (items[position]?.event ?? index) < index);
}

/** The last of the items, which are in order of event, that happened before event `index`. */
export function lastHappened<T extends { event: number }>(
  items: readonly T[],
  index: number,
): T | undefined {
  return items[countHappened(items, index) - 1];
}
