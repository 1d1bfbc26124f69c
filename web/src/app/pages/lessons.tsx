import { Lessons } from '../../lessons/Lessons';

export default function LessonsPage() {
  return <Lessons id={new URLSearchParams(location.search).get('lesson')} />;
}
