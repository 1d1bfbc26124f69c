import { Marked } from 'marked';
import manual from '../../../../docs/teaching.md?raw';
import './teachers.css';

// The manual's other pages are not part of the site, so a link to one shows where to find it.
const markdown = new Marked({
  renderer: { link: ({ text, href }) => `${text} (<code>docs/${href}</code>)` },
});
const html = markdown.parse(manual, { async: false });

export default function Teachers() {
  return <article className="classroom essay manual" dangerouslySetInnerHTML={{ __html: html }} />;
}
