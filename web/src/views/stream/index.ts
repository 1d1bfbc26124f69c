import { pictureOf } from '../picture/Picture';
import type { View } from '../view';
import { StreamExplanation } from './Explanation';
import { drawStreamGraph } from './graph';
import { drawMoves } from './moves';
import { drawTickets } from './tickets';
import { drawStreamTime } from './time-bars';
import { drawStreamTimeline } from './timeline';

export const STREAM_VIEWS: readonly View[] = [
  {
    id: 'kernels',
    title: 'Kernels',
    help: 'Each box is a kernel, with its cores; a sequential one is square. Gauges show how full the queues are.',
    place: 'stage',
    Component: pictureOf('Kernels', drawStreamGraph),
  },
  {
    id: 'explanation',
    title: 'Explanation',
    help: 'Why the last core moved. Select a core to follow it.',
    place: 'caption',
    Component: StreamExplanation,
  },
  {
    id: 'timeline',
    title: 'Timeline',
    help: 'Which kernel each core runs. A stripe from top to bottom is a herd.',
    place: 'panel',
    Component: pictureOf('Timeline', drawStreamTimeline),
  },
  {
    id: 'tickets',
    title: 'Tickets',
    help: 'Each parallel kernel’s tickets, next to be served first. One that is ready early must wait.',
    place: 'panel',
    Component: pictureOf('Tickets', drawTickets),
  },
  {
    id: 'moves',
    title: 'Moves',
    help: 'The reason for each move, and the chance that it had. Select a core to see all of its own.',
    place: 'panel',
    Component: pictureOf('Moves', drawMoves),
  },
  {
    id: 'time',
    title: 'Time',
    help: 'How the time divides into application, queues, scheduler and stall. Shorter is better.',
    place: 'panel',
    Component: pictureOf('Time', drawStreamTime),
  },
];
