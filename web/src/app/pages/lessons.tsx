import { LabLink } from '../../lessons/frame/links';
import { Lessons } from '../../lessons/Lessons';
import { linkOf } from '../share/link';

const labLink = (text: string) => linkOf({ text });

export default function LessonsPage() {
  return (
    <LabLink value={labLink}>
      <Lessons id={new URLSearchParams(location.search).get('lesson')} />
    </LabLink>
  );
}
