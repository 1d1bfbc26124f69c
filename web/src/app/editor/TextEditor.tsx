import {
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type Completion,
  type CompletionContext,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import type { Text } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { useEffect, useEffectEvent, useRef } from 'react';
import type { Problem } from '../../engine';
import type { Catalog } from './catalog';
import { suggestionsAt } from './completion';

// CodeMirror's own JSON has no comments.
const jsonWithComments = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.match('/*')) {
      state.inComment = !stream.match(/.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return 'comment';
    }
    if (stream.match(/\/\/.*/)) return 'comment';
    if (stream.match(/"(?:[^"\\]|\\.)*"?/)) {
      return stream.match(/\s*:/, false) ? 'propertyName' : 'string';
    }
    if (stream.match(/-?\d[\w.+-]*|true|false|null/)) return 'number';
    stream.next();
    return null;
  },
  languageData: { commentTokens: { line: '//' } },
});

function complete(catalog: Catalog, context: CompletionContext) {
  const typed = context.matchBefore(/"?[\w-]*/)!;
  const isClosingQuote =
    typed.text === '"' && /[\w-]/.test(context.state.sliceDoc(typed.from - 1, typed.from));
  if (isClosingQuote || (typed.text === '' && !context.explicit)) return null;
  const { isKey, suggestions } = suggestionsAt(catalog, context.state.doc.toString(), context.pos);
  const isQuoted = typed.text.startsWith('"');
  const options = suggestions.map<Completion>(({ label, info, json }) => ({
    label,
    info,
    apply(view, _, __, end) {
      const after = view.state.sliceDoc(end, view.state.doc.lineAt(end).to);
      const rest = (isQuoted && /^[\w-]*"/.exec(after)?.[0]) || '';
      const insert = isKey && !/^\s*:/.test(after.slice(rest.length)) ? `${json}: ` : json;
      view.dispatch({
        changes: { from: typed.from, to: end + rest.length, insert },
        selection: { anchor: typed.from + insert.length },
      });
    },
  }));
  return { from: typed.from + Number(isQuoted), options, validFor: /^[\w-]*$/ };
}

/** Marks the word at the engine's line and column, which count characters. */
function diagnosticOf(doc: Text, { line, column, message }: Problem): Diagnostic {
  const { from: start, text } = doc.line(Math.min(line, doc.lines));
  const before = [...text].slice(0, column - 1).join('').length;
  const [word] = /^("[^"]*"|[\w.-]+|.?)/u.exec(text.slice(before))!;
  return { from: start + before, to: start + before + word.length, severity: 'error', message };
}

interface Props {
  catalog: Catalog;
  text: string;
  problem?: Problem;
  onChange(text: string): void;
}

export default function TextEditor({ catalog, text, problem, onChange }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const report = useEffectEvent(onChange);
  const currentText = useEffectEvent(() => text);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      doc: currentText(),
      extensions: [
        lineNumbers(),
        lintGutter(),
        history(),
        closeBrackets(),
        bracketMatching(),
        jsonWithComments,
        syntaxHighlighting(classHighlighter),
        autocompletion({ icons: false, override: [(context) => complete(catalog, context)] }),
        keymap.of(
          [closeBracketsKeymap, defaultKeymap, historyKeymap, searchKeymap, lintKeymap].flat(),
        ),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': 'Scenario text', tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged && !state.doc.eq(state.toText(currentText())))
            report(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, [catalog]);

  // The text can also change from outside, as by a poke.
  useEffect(() => {
    const { state } = view.current!;
    if (state.doc.eq(state.toText(text))) return;
    view.current!.dispatch({ changes: { from: 0, to: state.doc.length, insert: text } });
  }, [text]);

  useEffect(() => {
    const editor = view.current!;
    const found = problem?.line ? [diagnosticOf(editor.state.doc, problem)] : [];
    const effects = editor.hasFocus ? [] : found.map(({ from }) => EditorView.scrollIntoView(from));
    editor.dispatch(setDiagnostics(editor.state, found), { effects });
  }, [problem]);

  return <div ref={parent} className="text-editor" />;
}
