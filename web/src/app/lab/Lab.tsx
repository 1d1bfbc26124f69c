import { useEffect, useState } from 'react';
import { Bench } from './Bench';
import './lab.css';
import { openFile, type Opening } from './opening';
import { usePresenting } from './usePresenting';

/** What outlasts one scenario: the editor, presentation mode and the opening of files. */
export function Lab({ first }: { first: Opening }) {
  const [{ opening, count }, setOpened] = useState({ opening: first, count: 0 });
  const [problem, setProblem] = useState(first.problem);
  const [editing, setEditing] = useState(false);
  const [magnify, setPresenting] = usePresenting();

  function open(next: Opening) {
    setProblem(undefined);
    setOpened((last) => ({ opening: { ...next, chosen: true }, count: last.count + 1 }));
  }
  const onFile = (file: File) =>
    void openFile(file).then(open, (error: Error) => setProblem(error.message));
  const isDragging = useDrop(onFile);

  return (
    <>
      <Bench
        key={count}
        {...{ opening, problem, editing, setEditing, magnify, setPresenting, onFile }}
        onOpen={open}
        onDismiss={() => setProblem(undefined)}
      />
      {isDragging && (
        <div className="drop">Drop a scenario, a trace, a task graph or a job log</div>
      )}
    </>
  );
}

/** Takes a file dropped anywhere in the window, and says whether one is being dragged over it. */
function useDrop(onFile: (file: File) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const listen = (type: 'dragover' | 'dragleave' | 'drop', act: (event: DragEvent) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes('Files')) return;
          event.preventDefault();
          event.stopPropagation();
          act(event);
        },
        { signal: listening.signal, capture: true },
      );
    listen('dragover', () => setDragging(true));
    listen('dragleave', (event) => setDragging(event.relatedTarget !== null));
    listen('drop', ({ dataTransfer }) => {
      setDragging(false);
      if (dataTransfer?.files[0]) onFile(dataTransfer.files[0]);
    });
    return () => listening.abort();
  }, [onFile]);
  return isDragging;
}
