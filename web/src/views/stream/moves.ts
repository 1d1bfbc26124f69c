// The latest moves, each with its reason and its probability.
import { MUTED } from '../colors';
import { plainText } from '../explanation/phrase';
import { formatTime } from '../format';
import { Drawing, truncated } from '../picture/drawing';
import type { Scene } from '../view';
import { causeOf, chanceOf, recentMoves } from './explain';
import { kernelColor } from './marks';

const ROWS = 7;
const ROW = 32;
const HEADING = 22;
const CHANCE_WIDTH = 46;

export function drawMoves({ run, cursor, selection, width }: Scene): Drawing {
  const drawing = new Drawing(width, HEADING + ROWS * ROW);
  const whose = selection?.kind === 'core' ? `Core ${selection.core}’s moves` : 'Moves';
  drawing.description = `${whose}, the latest first`;
  drawing.text(0, 9, drawing.description, { fill: MUTED });
  drawing.text(width, 9, 'chance', { fill: MUTED, anchor: 'end' });
  recentMoves(run, cursor.index, selection, ROWS).forEach((move, row) => {
    const y = HEADING + row * ROW;
    const route = `${formatTime(move.time, 4)}: core ${move.core} to ${move.to?.name ?? ''}`;
    const cause = plainText(causeOf(run, move));
    const fill = move.to ? kernelColor(run, move.to) : MUTED;
    drawing.rect({ x: 0, y, width: 4, height: ROW - 5 }, { fill, mark: 'move' }, 2);
    drawing.text(11, y + 7, truncated(route, width - CHANCE_WIDTH - 12), { bold: true });
    drawing.text(11, y + 21, truncated(cause, width - 11), { fill: MUTED });
    drawing.text(width, y + 7, chanceOf(move), { anchor: 'end' });
    const box = { x: 0, y, width, height: ROW };
    drawing.region(box, { kind: 'core', core: move.core }, `${route}; ${cause}`);
  });
  return drawing;
}
