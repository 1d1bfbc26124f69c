import { Homework } from '../../lessons/homework/Homework';

export default function HomeworkPage() {
  const query = new URLSearchParams(location.search);
  return <Homework kind={query.get('exercise')} seed={query.get('seed')} />;
}
