import { captionOf } from '../explanation/Explanation';
import { pictureOf } from '../picture/Picture';
import { explainStream } from './explain';
import { drawStreamGraph } from './graph';
import { drawMoves } from './moves';
import { drawTickets } from './tickets';
import { drawStreamTime } from './time-bars';
import { drawStreamTimeline } from './timeline';

export const Kernels = pictureOf('Kernels', drawStreamGraph);
export const Explanation = captionOf(explainStream);
export const Timeline = pictureOf('Timeline', drawStreamTimeline);
export const Tickets = pictureOf('Tickets', drawTickets);
export const Moves = pictureOf('Moves', drawMoves);
export const Time = pictureOf('Time', drawStreamTime);
