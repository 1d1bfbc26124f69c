import type { TermId } from '../glossary';

export type Piece = string | { text: string; term?: TermId };
export type Phrase = Piece[];

/** A template whose holes may hold marked pieces, or whole phrases. */
export function say(texts: TemplateStringsArray, ...holes: (Piece | Phrase | number)[]): Phrase {
  return texts.flatMap((text, index) => {
    const hole = holes.at(index) ?? [];
    return [text, typeof hole === 'number' ? String(hole) : hole].flat();
  });
}

export function strong(text: string): Piece {
  return { text };
}

/** A word with a definition in the glossary. */
export function term(id: TermId, text: string = id): Piece {
  return { text, term: id };
}

export function plainText(phrase: Phrase): string {
  return phrase.map((piece) => (typeof piece === 'string' ? piece : piece.text)).join('');
}

const conjunction = new Intl.ListFormat('en-GB');

/** Such as "A, B and C", or "A, B, C and so on". */
export function listed(items: string[], most = 4): string {
  if (items.length <= most) return conjunction.format(items);
  return `${items.slice(0, most - 1).join(', ')} and so on`;
}
