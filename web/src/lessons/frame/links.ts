export const LESSONS_URL = '?page=lessons';
export const HOMEWORK_URL = '?page=homework';
export const lessonUrl = (id: string) => `${LESSONS_URL}&lesson=${id}`;
export const practiceUrl = (kind: string, seed = 1) =>
  `${HOMEWORK_URL}&exercise=${encodeURIComponent(kind)}&seed=${seed}`;
