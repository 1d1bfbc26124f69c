import { useEffect } from 'react';
import { Practice } from '../../lessons/exercises/Practice';
import { LessonFigure } from '../../lessons/figures';
import { findLesson } from '../../lessons/registry';
import { appAddress } from '../share/link';
import { tell } from './host';
import { OutLink } from './OutLink';

interface Props {
  query: URLSearchParams;
  hasHeader: boolean;
}

function Header({
  title,
  label,
  to,
}: {
  title?: string;
  label: string;
  to: Record<string, string>;
}) {
  return (
    <header>
      <h1>{title}</h1>
      <OutLink address={() => `${appAddress()}?${new URLSearchParams(to)}`}>{label}</OutLink>
    </header>
  );
}

/** A lesson's figure, or an exercise. */
export default function EmbeddedLesson({ query, hasHeader }: Props) {
  const figure = query.get('figure');
  useEffect(() => tell({ type: 'ready' }), []);

  if (figure !== null) {
    const lesson = findLesson(figure.split('/')[0]);
    const onGoal = () => tell({ type: 'exerciseresult', detail: { figure, correct: true } });
    return (
      <>
        {hasHeader && lesson && (
          <Header
            title={lesson.title}
            label="Open the lesson"
            to={{ page: 'lessons', lesson: lesson.id }}
          />
        )}
        <LessonFigure id={figure} onGoal={onGoal} />
      </>
    );
  }

  const exercise = query.get('exercise') ?? '';
  const seed = query.get('seed') || '1';
  return (
    <>
      {hasHeader && (
        <Header
          title="Exercise"
          label="Open in Stealscope"
          to={{ page: 'homework', exercise, seed }}
        />
      )}
      <Practice
        kind={exercise}
        seed={Number(seed)}
        onResult={(detail) => tell({ type: 'exerciseresult', detail })}
      />
    </>
  );
}
