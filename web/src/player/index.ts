import './player.css';

export { Contained } from './Contained';
export { Dialog } from './Dialog';
export { download } from './download';
export { PlayedFigure } from './PlayedFigure';
export { IconButton } from './IconButton';
export { JobLegend } from './JobLegend';
export { handleKey, leaveFocus, playerShortcuts, type Shortcut } from './keys';
export { MomentCaption } from './MomentCaption';
export { momentsOf, stepMoment, type CaptionedMoment } from './moments';
export { PlayedView } from './PlayedView';
export type { Pace, Player, PlayerState } from './player';
export { RunCard } from './RunCard';
export { describeProblem, RunProgress } from './RunStatus';
export { CONTROLS, Transport, type Control } from './Transport';
export * from './usePlayer';
export { useRuns, type Runs } from './useRuns';
