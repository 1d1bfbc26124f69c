import { lazy, Suspense } from 'react';
import { Contents } from './frame/Contents';
import { Glossary } from './frame/Glossary';
import { LessonPage } from './frame/LessonPage';
import { findLesson } from './registry';
import './classroom.css';

const Tour = lazy(() => import('./tour/Tour'));
const Teachers = lazy(() => import('./frame/Teachers'));

function Chosen({ id }: { id: string | null }) {
  const entry = findLesson(id);
  if (entry) return <LessonPage key={entry.id} entry={entry} />;
  if (id === 'tour') return <Tour />;
  if (id === 'teachers') return <Teachers />;
  return id === 'glossary' ? <Glossary /> : <Contents unknown={id} />;
}

/** A lesson or one of the pages beside them; with no id, the table of contents. */
export function Lessons({ id }: { id: string | null }) {
  return (
    <Suspense>
      <Chosen id={id} />
    </Suspense>
  );
}
