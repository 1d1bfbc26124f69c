import { captionOf } from '../explanation/Explanation';
import { pictureOf } from '../picture/Picture';
import { explainGangs } from './explain';
import { drawInteractions } from './interactions';
import { drawRates } from './rates';
import { drawSlots } from './slots';
import { drawTimeBars } from './time-bars';
import { drawGangTimeline } from './timeline';

export const Slots = pictureOf('Slots', drawSlots);
export const Explanation = captionOf(explainGangs);
export const Interactions = pictureOf('Interactions', drawInteractions);
export const Time = pictureOf('Time', drawTimeBars);
export const Rates = pictureOf('Usage rates', drawRates);
export const Timeline = pictureOf('Timeline', drawGangTimeline);
