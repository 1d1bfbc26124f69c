import { pictureOf } from '../picture/Picture';
import type { View } from '../view';
import { GangExplanation } from './Explanation';
import { drawInteractions } from './interactions';

import { drawRates } from './rates';
import { drawSlots } from './slots';
import { drawTimeBars } from './time-bars';
import { drawGangTimeline } from './timeline';

export const GANG_VIEWS: readonly View[] = [
  {
    id: 'slots',
    title: 'Slots',
    help: 'A row for each slot and a column for each core. A colour and a letter mark each gang.',
    place: 'stage',
    Component: pictureOf('Slots', drawSlots),
  },
  {
    id: 'explanation',
    title: 'Explanation',
    help: 'What the scheduler is doing now, and why.',
    place: 'caption',
    Component: GangExplanation,
  },
  {
    id: 'interactions',
    title: 'Interactions',
    help: 'Who interacts with whom. An activity is filled in once it is in a working set.',
    place: 'panel',
    Component: pictureOf('Interactions', drawInteractions),
  },
  {
    id: 'time',
    title: 'Time',
    help: 'How the time divides into computing, busy waiting and switching. Shorter is better.',
    place: 'panel',
    Component: pictureOf('Time', drawTimeBars),
  },
  {
    id: 'rates',
    title: 'Rates',
    help: 'How often each activity uses each object. The slowest member of an object must reach θ.',
    place: 'panel',

    Component: pictureOf('Usage rates', drawRates),
  },
  {
    id: 'timeline',
    title: 'Timeline',
    help: 'What each core does, a few quanta at a time.',
    place: 'panel',
    Component: pictureOf('Timeline', drawGangTimeline),
  },
];
