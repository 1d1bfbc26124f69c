export { jobColor, jobLetter, onJobColor } from './colors';
export * from './format';
export { exportPicture } from './picture/export';
export { findView, viewsFor } from './registry';
export { sameTarget, type Target, type TimeRange, type View, type ViewProps } from './view';
