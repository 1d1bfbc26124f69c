import { pictureOf } from '../picture/Picture';
import { drawGraph } from './graph';

export const GraphView = pictureOf('Task graph', drawGraph);
