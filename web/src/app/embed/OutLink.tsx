import { ExternalLink } from 'lucide-react';
import { useState, type ReactNode, type SyntheticEvent } from 'react';

/** Opens a new tab. The address is asked for again as the link is used, so it can follow playback. */
export function OutLink({ address, children }: { address(): string; children: ReactNode }) {
  const [first] = useState(address);
  const refresh = ({ currentTarget }: SyntheticEvent<HTMLAnchorElement>) => {
    currentTarget.href = address();
  };
  return (
    <a
      className="out-link"
      href={first}
      target="_blank"
      onPointerDown={refresh}
      onFocus={refresh}
      onClick={refresh}
    >
      {children} <ExternalLink aria-hidden />
    </a>
  );
}
